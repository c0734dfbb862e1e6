"""Writes the lessons on Hopfield networks: python scripts/lessons/memory.py"""

import numpy as np
from PySide6.QtGui import QGuiApplication

from nnsim.data import pictures
from nnsim.documents import files, lessons
from nnsim.documents.document import About, Document, GuideStep, Viewing
from nnsim.documents.locations import SAMPLES
from nnsim.engine.feedback.design import Design
from nnsim.engine.feedback.experiment import MemoryExperiment
from nnsim.engine.feedback.patterns import Cue, Shelf, from_ink
from nnsim.engine.feedback.settings import Settings
from nnsim.gui.canvas.stamping import stamp

Words = tuple[str, str]  # English, Chinese


def about(playlist: str, order: int, title: Words, summary: Words, *steps: Words) -> About:
    def text(words: Words) -> dict[str, str]:
        return dict(zip(("en", "zh"), words, strict=True))

    return About(text(title), text(summary), playlist, order, [GuideStep(text(step)) for step in steps])


def stamped(characters: str) -> Shelf:
    return Shelf.empty((16, 16)).adding([stamp(each, (16, 16)) for each in characters], characters)


def spoilt(shelf: Shelf, index: int, noise: float) -> MemoryExperiment:
    return MemoryExperiment(Design(shelf), Cue.of(shelf.pictures[index]).noisy(noise, seed=0))


def letters() -> Document:
    words = about(
        "feedback",
        1,
        ("Letters", "字母"),
        ("Spoil a letter and watch a Hopfield network clean it up", "弄脏一个字母，看 Hopfield 网络把它复原"),
        (
            "256 neurons hold five letters. The cue is an A with 20% noise. Press Play.",
            "256 个神经元里存了五个字母，提示是带 20% 噪声的 A。按“播放”。",
        ),
        (
            "Drag back along the energy curve, then press Step. Each pixel follows the others’ vote, "
            "and each flip lowers the energy.",
            "沿能量曲线往回拖，再按“单步”。每个像素听从其他像素的投票，每次翻转都使能量下降。",
        ),
        (
            "Click B on the shelf. Scribble on the cue, or choose Hide and cover a corner. Press Play.",
            "点击记忆架上的 B。在提示上涂几笔，或选“遮住”盖住一角，再按“播放”。",
        ),
        (
            "Clear the cue and draw a C of your own. If Align is offered, accept it, then press Play.",
            "清空提示，自己画一个 C。如果出现“对齐”就点它，再按“播放”。",
        ),
        (
            "Set Storage to Hebb. The letters are too alike for it: none stays stable. "
            "Open Why to see where.",
            "把存储规则改为 Hebb。这些字母太相似，没有一个稳定。打开“原因”看看问题在哪里。",
        ),
        (
            "Go back to Projection and memorise a drawing of your own. How much noise can it take?",
            "改回投影规则，记住一幅你自己的画。它能承受多少噪声？",
        ),
    )
    return Document(spoilt(stamped("ABCDE"), 0, 0.2), words, Viewing(step_size="flip", speed=38))


def attractors() -> Document:
    words = about(
        "feedback",
        2,
        ("Attractors", "吸引子"),
        (
            "Three neurons, eight states on a cube, and where each one ends",
            "三个神经元，立方体上的八个状态，以及各自的归宿",
        ),
        (
            "Each corner of the cube is a state, and each arrow one flip, downhill in energy. Press Play.",
            "立方体的每个顶点是一个状态，每个箭头是一次使能量下降的翻转。按“播放”。",
        ),
        (
            "The two ringed states are attractors, and each colour is a basin. Click any "
            "corner and play from there.",
            "两个带圈的状态是吸引子，每种颜色是一个吸引域。点击任一顶点，从那里播放。",
        ),
        (
            "The corner + − − has both colours. Click it, then neuron 1. Click it again, then neuron 2. "
            "The order decides.",
            "顶点 + − − 有两种颜色。点它，再点神经元 1；再点它，然后点神经元 2。更新顺序决定归宿。",
        ),
        (
            "In the matrix, set the threshold θ of neuron 2 to 5. Only one attractor is left.",
            "在矩阵中把神经元 2 的门限值 θ 改为 5，只剩下一个吸引子。",
        ),
        (
            "Choose Circuit: each neuron is an amplifier, and each weight a resistor of 1/|w|.",
            "选择“电路”：每个神经元是一个放大器，每个权值是一个阻值为 1/|w| 的电阻。",
        ),
        (
            "Can you find weights and thresholds that make + + + the only attractor?",
            "你能找到一组权值和门限值，使 + + + 成为唯一的吸引子吗？",
        ),
    )
    weights = np.array([[0.0, 2, -1], [2, 0, -2], [-1, -2, 0]])
    design = Design(Shelf.empty((1, 3)), Settings(rule="manual"), typed=weights)
    experiment = MemoryExperiment(design, Cue.of(np.array([[-1, 1, 1]], np.int8)))
    return Document(experiment, words, Viewing(step_size="neuron", speed=10, view="matrix"))


def oscillation() -> Document:
    words = about(
        "feedback",
        3,
        ("Oscillation", "振荡"),
        ("When a feedback network settles, and when it never does", "反馈网络何时稳定，何时永不稳定"),
        (
            "Two neurons store (+1, −1) and update all at once. Press Play: both flip, and flip back, "
            "at constant energy.",
            "两个神经元存储 (+1, −1)，全并行更新。按“播放”：两者一起翻转又翻回，能量不变。",
        ),
        (
            "Set Update to Random order and play. One at a time, with symmetric weights, it always settles.",
            "把更新方式改为“随机顺序”再播放。权值对称时，异步更新总会稳定。",
        ),
        (
            "Untick Symmetric weights and, in the matrix, set the weight from 1 to 2 to "
            "+1. Play: it wanders.",
            "取消“对称权值”，在矩阵中把 1 到 2 的权值改为 +1。播放：状态游走不停。",
        ),
        (
            "Set Update to Fixed order and play. With so few states, the chase must repeat: a limit cycle.",
            "把更新方式改为“固定顺序”再播放。状态有限，追逐必然重复，形成极限环。",
        ),
        (
            "Set Grid to 3 × 1. What is the longest cycle that you can build from three neurons?",
            "把网格改为 3 × 1。用三个神经元，你能造出的最长极限环是多长？",
        ),
    )
    shelf = Shelf.empty((1, 2)).adding([np.array([[1, -1]])], ["x"])
    experiment = MemoryExperiment(
        Design(shelf, Settings(rule="hebb", whole=True, update="parallel", limit=12))
    )
    return Document(experiment, words, Viewing(step_size="neuron", speed=14, view="matrix"))


def lookup() -> Document:
    words = about(
        "feedback",
        4,
        ("Lookup", "查找"),
        ("Search by address beside recall by content", "按地址寻找与按内容寻找"),
        (
            "Press Search. A computer visits each stored digit, counts the pixels that "
            "differ, and takes the least.",
            "按“查找”。计算机逐个访问存储的数字，数出不同的像素（汉明距离），再取最小者。",
        ),
        (
            "Press Play. The network reaches the same digit with no list to visit: the "
            "weights hold them all.",
            "按“播放”。网络不必逐个访问就得到同一个数字：所有记忆都在权值里。",
        ),
        (
            "In the Draw menu, hide the top half of the cue. Search and play again: both manage with a part.",
            "在“绘图”菜单中遮住提示的上半部分，再查找并播放：两种方法都只需要一部分。",
        ),
        (
            "Click 3 on the shelf and choose Invert in the Draw menu. The search names a wrong digit; "
            "the network finds the inverse of 3.",
            "点击记忆架上的 3，在“绘图”菜单中选“反色”。查找给出错误的数字，网络则得到 3 的反相。",
        ),
        (
            "Raise the noise until the two disagree. Which of them can tell you that it has failed?",
            "加大噪声，直到两者结果不同。哪一种方法能告诉你它失败了？",
        ),
    )
    return Document(
        spoilt(stamped("01347"), 2, 0.25), words, Viewing(step_size="flip", speed=42, view="lookup")
    )


def photographs() -> Document:
    words = about(
        "feedback",
        6,
        ("Pictures", "图片"),
        ("Seven photographs in 23,400 neurons", "23,400 个神经元里的七张照片"),
        (
            "Seven pictures of 130 × 180 pixels are stored, and 30% of this cue is flipped. Press Play.",
            "网络存了七张 130 × 180 的图片，这个提示有 30% 的像素被翻转。按“播放”。",
        ),
        (
            "Click the cat on the shelf, choose Hide half of the cue in the Draw menu, and play.",
            "点击记忆架上的猫，在“绘图”菜单中选“遮住一半提示”，再播放。",
        ),
        (
            "Now scribble on the state itself. It heals when you let go.",
            "现在直接在状态上涂画。一松手，它就会自行复原。",
        ),
        (
            "Open Weights and point at the state. Each pixel listens to every other: this is how much.",
            "打开“权值”，把鼠标指向状态。每个像素都听取所有其他像素，图中是各自的分量。",
        ),
        (
            "Drop a photograph of your own on the window and memorise it. How little of it is enough?",
            "把你自己的照片拖进窗口并记住它。最少需要多大一块才能回忆起来？",
        ),
    )
    paths, shape = sorted((SAMPLES / "pictures").glob("*.png")), (180, 130)
    stored = [
        pictures.to_pattern(pictures.read(path, path.name), shape, pictures.Conversion()) for path in paths
    ]
    experiment = spoilt(Shelf.empty(shape).adding(stored, [path.stem for path in paths]), 0, 0.3)
    experiment.shows_middle = True
    return Document(experiment, words, Viewing(step_size="flip", speed=86))


def capacity() -> Document:
    words = about(
        "further",
        20,
        ("Capacity", "存储容量"),
        ("How many patterns fit, and the memories nobody stored", "能存多少模式，以及没人存过的记忆"),
        (
            "Hebb’s rule holds three generated random patterns. Press Play: this cue "
            "settles on a mixture of them.",
            "Hebb 规则存了三个随机生成的模式。按“播放”：这个提示稳定在三者的混合态上。",
        ),
        (
            "Click memory 1, choose Invert in the Draw menu, and play. Every memory’s inverse is stored too.",
            "点击记忆 1，在“绘图”菜单中选“反色”，再播放。每个记忆的反相也被存了进去。",
        ),
        (
            "Press Measure. Hebb’s rule gives way near 0.138 N, which is 14 patterns in these 100 neurons.",
            "按“测量”。Hebb 规则在 0.138 N 附近失效，对这 100 个神经元就是 14 个模式。",
        ),
        (
            "Enlarge the plot. Storkey’s rule holds about twice as many, and projection more still.",
            "放大这幅图。Storkey 规则大约能存两倍，投影规则还要更多。",
        ),
        (
            "Set Grid to 16 × 16 and measure again. Where do you expect each curve to fall?",
            "把网格改为 16 × 16 再测量。你预计每条曲线会在哪里下降？",
        ),
    )
    stored = from_ink(np.random.default_rng(1).random((3, 10, 10)) < 0.5)
    design = Design(Shelf(stored, ("1", "2", "3")), Settings(rule="hebb"))
    cue = Cue.of(from_ink(stored.sum(axis=0) > 0)).noisy(0.08, seed=0)
    return Document(
        MemoryExperiment(design, cue), words, Viewing(step_size="flip", speed=26, view="capacity")
    )


LESSONS = {
    "letters": letters,
    "attractors": attractors,
    "oscillation": oscillation,
    "lookup": lookup,
    "pictures": photographs,
    "capacity": capacity,
}

if __name__ == "__main__":
    application = QGuiApplication(["lessons", "-platform", "offscreen"])  # for the font
    lessons.FOLDER.mkdir(parents=True, exist_ok=True)
    for name, make in LESSONS.items():
        files.save(make(), lessons.FOLDER / f"{name}{files.SUFFIX}")
