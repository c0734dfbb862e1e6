"""A job's progress, with Cancel."""

from PySide6.QtWidgets import QProgressBar, QWidget

from nnsim.app.jobs import Job
from nnsim.gui.widgets.controls import text_button
from nnsim.gui.widgets.layouts import row


class JobBar(QWidget):
    """Progress and Cancel, shown only while the job runs."""

    def __init__(self, job: Job) -> None:
        super().__init__()
        self._job = job
        self.bar = QProgressBar(maximum=1000, textVisible=False)
        self.bar.setAccessibleName(self.tr("Progress"))
        self.cancel_button = text_button(self.tr("Cancel"), job.cancel)
        self.setLayout(row((self.bar, 1), self.cancel_button))
        job.changed.connect(self._follow)
        if not job.running:
            self.hide()

    def _follow(self) -> None:
        self.setVisible(self._job.running)
        self.bar.setValue(round(1000 * self._job.progress))
