from mondegreen.cli.app import main

main()
