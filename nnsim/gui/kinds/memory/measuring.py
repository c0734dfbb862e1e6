"""The measurements that a user starts: recall against noise or load, and a search by address."""

from functools import partial

from PySide6.QtCore import QObject, QVariantAnimation

from nnsim.app.jobs import Job
from nnsim.engine.hopfield import studies
from nnsim.engine.hopfield.design import Design
from nnsim.engine.hopfield.studies import Study
from nnsim.gui.kinds.memory.edits import MemoryEdits

MILLISECONDS_EACH = 600
LONGEST_SEARCH = 6000


class RecallStudies(QObject):
    """The experiment keeps each result, under the key of its job."""

    def __init__(self, edits: MemoryEdits) -> None:
        super().__init__(edits)
        self._edits = edits
        self.jobs = {"noise": Job(self), "capacity": Job(self)}
        for job in self.jobs.values():
            job.refused.connect(edits.session.refused)

    def start(self, key: str) -> None:
        design = self._edits.experiment.design
        work = (
            studies.against_noise(design)
            if key == "noise"
            else studies.against_load(design.size, design.settings)
        )
        self.jobs[key].start(work, partial(self._keep, key, design))

    def _keep(self, key: str, design: Design, study: Study) -> None:
        if key == "noise" and design is not self._edits.experiment.design:
            self.start(key)  # The memories changed meanwhile.
        else:
            self._edits.session.edit(self.tr("Measure"), lambda each: each.keep_study(key, study))


class AddressSearch(QObject):
    """Compares the cue with one memory after another, slowly enough to watch."""

    def __init__(self, edits: MemoryEdits) -> None:
        super().__init__(edits)
        self._edits = edits
        self._searched: tuple[object, ...] = ()
        self.animation = QVariantAnimation(self)

    @property
    def counted(self) -> float:
        """How many memories have been compared with the present cue."""
        experiment = self._edits.experiment
        return self.animation.currentValue() if self._searched == (experiment.shelf, experiment.cue) else 0.0

    def begin(self) -> None:
        experiment = self._edits.experiment
        self.animation.stop()
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(float(len(experiment.shelf)))
        self.animation.setDuration(min(LONGEST_SEARCH, MILLISECONDS_EACH * len(experiment.shelf)))
        self._searched = (experiment.shelf, experiment.cue)
        self.animation.start()
        if self._edits.player.still:
            self.animation.setCurrentTime(self.animation.duration())
            self._edits.session.selected.emit()
