from wikirules.cli import main

main()
