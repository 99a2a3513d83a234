import sys

from judge.commands.main import main

sys.exit(main())
