"""The figures quoted in Section 3.3, computed with SciPy and scikit-learn."""

import numpy as np
from scipy import linalg
from sklearn.decomposition import PCA

from dimredlib import datasets
from tests.book.prose import assert_quoted, matrix, number, vector

PAGE = "3-3-svd"
DIGITS = datasets.digits().values


def test_the_photo_and_the_noise():
    photo = datasets.photo().reshape(128, 4, 128, 4).mean(axis=(1, 3))
    squares = linalg.svdvals(photo) ** 2
    shares = np.cumsum(squares) / squares.sum()
    assert_quoted(PAGE, f"{shares[0]:.0%}", f"{shares[2]:.0%}", photo.size, 16 * (128 + 128 + 1))
    noise = linalg.svdvals(np.random.default_rng(0).random((128, 128))) ** 2
    assert round(np.sqrt(noise[16:].sum() / squares[16:].sum())) == 5


def test_example_3_6():
    X = np.array([[1, 4], [2, 3], [3, 5], [4, 7], [5, 6]])
    U, s, Vt = linalg.svd(X - X.mean(axis=0), full_matrices=False)
    assert_quoted(
        PAGE,
        *(vector(2 * u * np.sign(u[-1])) + "/2" for u in U.T),
        *(f"{number(square)}/5 = {number(square / 5)}" for square in s**2),
        vector(np.diag(U @ U.T)),
        f"{100_000**2 * 8 // 10**9} GB",
    )


def test_problem_3_2():
    A = np.array([[3, 0], [4, 5]])
    distance = linalg.det(A) / linalg.norm(A[1])  # from row 1 to the line along row 2
    assert_quoted(PAGE, f"{distance**2:.2f}", rf"\sigma_2^2 = {number(linalg.svdvals(A)[1] ** 2)}")
    assert_quoted(PAGE, matrix(A), under="prob-3-2")


def test_digits_and_leakage():
    s = PCA(svd_solver="full").fit(DIGITS).singular_values_
    assert_quoted(PAGE, len(DIGITS), f"{linalg.norm(s[10:]):.1f}", f"{s[10]:.1f}")
    test = DIGITS[100:200]
    for rows in (100, 200):
        fit = PCA(20, svd_solver="full").fit(DIGITS[:rows])
        residual = test - fit.inverse_transform(fit.transform(test))
        assert_quoted(PAGE, f"{np.sum(residual**2) / len(test):.1f}")


def test_the_randomized_svd():
    A = np.log1p(datasets.groceries().values)
    A -= A.mean(axis=0)
    probes = A @ np.random.default_rng(0).standard_normal((200, 20))
    for sketch in (probes, A @ (A.T @ (A @ (A.T @ probes)))):
        tenth = linalg.svdvals(linalg.orth(sketch).T @ A)[9]
        assert_quoted(PAGE, f"{1 - tenth / linalg.svdvals(A)[9]:.0%}", *A.shape)
