"""An offline voice moderator for two word games. The command line is the public interface."""

import os
import sys

if sys.platform == "win32":
    # The msvc-runtime package puts MSVCP140.dll here. ONNX Runtime needs it, and Windows has none.
    os.add_dll_directory(sys.prefix)
