from lexmt.cli import main

main()
