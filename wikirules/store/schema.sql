-- Revisions are the facts. Records, and the names on a page, are derived from them and can be rebuilt.

CREATE TABLE settings (
    name TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE pages (
    id TEXT PRIMARY KEY,
    title TEXT NOT NULL,
    name_ja TEXT,
    reading TEXT,
    name_en TEXT,
    wiki_page_id INTEGER,
    origin TEXT NOT NULL CHECK (origin IN ('index', 'title', 'file')),
    current_revision INTEGER REFERENCES revisions (id),
    history_through INTEGER, -- every revision of the wiki up to this one is here
    removed TEXT CHECK (removed IN ('deleted', 'unlisted', 'merged'))
);
CREATE INDEX pages_by_title ON pages (title);
CREATE INDEX pages_by_name ON pages (name_ja);
CREATE INDEX pages_by_wiki_id ON pages (wiki_page_id);

CREATE TABLE aliases (
    title TEXT PRIMARY KEY,
    page TEXT NOT NULL REFERENCES pages (id)
);
CREATE INDEX aliases_by_page ON aliases (page);

CREATE TABLE revisions (
    id INTEGER PRIMARY KEY,
    page TEXT NOT NULL REFERENCES pages (id),
    position INTEGER NOT NULL, -- orders a page's revisions, oldest first
    wiki_revision INTEGER,
    timestamp TEXT,
    url TEXT,
    from_wiki INTEGER NOT NULL,
    partial INTEGER NOT NULL,
    wikitext TEXT NOT NULL
);
CREATE INDEX revisions_in_order ON revisions (page, position);
CREATE INDEX revisions_by_number ON revisions (page, wiki_revision);

CREATE TABLE records (
    revision INTEGER NOT NULL REFERENCES revisions (id),
    position INTEGER NOT NULL,
    id TEXT NOT NULL,
    kind TEXT NOT NULL,
    section TEXT, -- a JSON list of headings
    text TEXT NOT NULL,
    line INTEGER,
    parent TEXT,
    PRIMARY KEY (revision, position)
) WITHOUT ROWID;

-- The template calls that give a page its rule numbers, as the wiki last expanded them.
CREATE TABLE rule_numbers (
    page TEXT NOT NULL REFERENCES pages (id),
    call TEXT NOT NULL,
    number TEXT,
    template_version TEXT, -- null until the call has been expanded
    PRIMARY KEY (page, call)
);

CREATE VIEW glossary AS
SELECT pages.id, title, name_ja, reading, name_en,
    (SELECT min(number) FROM rule_numbers WHERE page = pages.id) AS cr_number,
    (SELECT group_concat(title, ', ') FROM aliases WHERE page = pages.id) AS aliases,
    wiki_revision AS revision, timestamp, url
FROM pages JOIN revisions ON revisions.id = current_revision
WHERE removed IS NULL
ORDER BY pages.id;

CREATE VIEW current_records AS
SELECT title AS page, records.id, kind, section, text, line, parent
FROM pages JOIN records ON records.revision = current_revision
WHERE removed IS NULL
ORDER BY pages.id, records.position;

CREATE VIEW record_history AS
SELECT title AS page, records.id, kind, text, wiki_revision AS first_revision, timestamp, min(revisions.position) AS position
FROM pages JOIN revisions ON revisions.page = pages.id JOIN records ON records.revision = revisions.id
GROUP BY pages.id, records.id, text
ORDER BY pages.id, records.id, position;
