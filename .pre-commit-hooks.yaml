- id: wikirules-check
  name: wikirules check
  description: Test wiki pages on the vote engine and against wikirules.lock.
  entry: wikirules check
  language: python
  files: \.(wiki|wikitext|mediawiki)$
  require_serial: true
