"""The window. Importing this package loads no Qt, so that `launch` can explain a missing library."""

import os

# Otherwise pyqtgraph may pick PyQt, where that is installed too.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
