"""The window. Importing this package loads no Qt, so that `launch` can explain a missing library."""

import os

# Otherwise pyqtgraph and qtawesome may pick PyQt, where that is installed too.
os.environ.update(PYQTGRAPH_QT_LIB="PySide6", QT_API="pyside6")
