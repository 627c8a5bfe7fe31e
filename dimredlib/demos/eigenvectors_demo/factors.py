"""What both views share: a 2×2 matrix taken apart, and the plane that it acts on."""

import math
from dataclasses import dataclass

import numpy as np

from dimredlib.demos.plane import direction, line_angle, line_turn, rotation, signed_angle
from dimredlib.demos.written_matrix import write_matrix
from dimredlib.live import Axes, Panel, number
from dimredlib.methods.inputs import Matrix, Vector

CIRCLE = direction(np.linspace(0, 360, 73))


@dataclass(frozen=True)
class Factors:
    """A 2×2 matrix A = UDVᵀ. V is a rotation; U is one, after a reflection if `reflects`."""

    A: Matrix
    letter: str
    eigenlines: list[float]  # the angles of the real eigenvectors, largest eigenvalue first
    is_scalar: bool
    sigma: Vector
    v_angle: float
    u_angle: float
    reflects: bool

    def partway(self, stage: float) -> Matrix:
        """The identity at stage 0, Vᵀ at 1, DVᵀ at 2 and A at 3, moving smoothly between."""
        first, second, third = np.clip(stage - np.arange(3), 0, 1)
        scales = 1 + second * (self.sigma - 1)
        scales[1] *= 1 - 2 * third * self.reflects
        stretched: Matrix = np.diag(scales) @ rotation(-first * self.v_angle)
        return rotation(third * self.u_angle) @ stretched


def factorize(A: Matrix) -> Factors:
    """The eigenvectors and the SVD, with every free sign and tie settled."""
    values, vectors = np.linalg.eig(A)
    is_scalar = np.array_equal(A, A[0, 0] * np.eye(2))
    real = [] if is_scalar or values.imag.any() else np.argsort(-values.real).tolist()
    lines = [line_angle(vectors[:, j].real) for j in real]
    U, sigma, Vt = np.linalg.svd(A)
    tied = math.isclose(*sigma)  # then any direction serves as v₁
    v_angle = 0.0 if tied else line_turn(0, line_angle(Vt[0]))
    letter = "S" if np.array_equal(A, A.T) else "A"
    u_angle, reflects = signed_angle(A @ direction(v_angle)), bool(np.linalg.det(A) < -1e-9)
    return Factors(A, letter, lines, is_scalar, sigma.round(12), v_angle, u_angle, reflects)


def plane(factors: Factors, description: str, reach: float) -> tuple[Panel, Axes]:
    """Axes around the unit circle, with the matrix in a corner."""
    panel = Panel(description, 290)
    axes = panel.axes((-reach, reach), (-reach, reach), (26, 2, 314, 272), equal=True)
    axes.hline(0, "point", width=0.8)
    axes.vline(0, "point", width=0.8)
    axes.line(CIRCLE, "point", width=1.2)
    panel.bars(32, 96, 2, 61, "paper", opacity=0.9)
    write_matrix(panel, (64, 40), factors.letter, factors.A, column=27, write=number)
    return panel, axes
