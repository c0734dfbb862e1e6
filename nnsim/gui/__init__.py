"""The window. Importing this package loads no Qt, so that `launch` can explain a missing library."""

import gc
import os

# Otherwise pyqtgraph may pick PyQt, where that is installed too.
os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"
# By default Python looks for cycles after every 700 new objects, which slows the launch and drops frames.
gc.set_threshold(50_000)
