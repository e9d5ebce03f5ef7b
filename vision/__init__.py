"""From frames to sightings of cards. Knows no rules.

Private: see docs/contributing.md for what programs may rely on.
"""

import os

# ONNX Runtime reports to its makers unless it finds this when it loads. Nothing may leave the box.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
