"""The step sizes of every kind that recalls a memory."""

from nnsim.engine.core.messages import QT_TRANSLATE_NOOP

RECALL_STEP_SIZES = {
    "neuron": QT_TRANSLATE_NOOP("MemoryWorkbench", "Neuron"),
    "flip": QT_TRANSLATE_NOOP("MemoryWorkbench", "Flip"),
    "sweep": QT_TRANSLATE_NOOP("MemoryWorkbench", "Sweep"),
}
