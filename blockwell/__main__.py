import sys

from blockwell.cli import main

sys.exit(main())
