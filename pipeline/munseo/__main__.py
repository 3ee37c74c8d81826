import sys

from munseo.cli import main

sys.exit(main())
