"""Further problems for Section 3.4: ratios, rules of thumb and loadings."""

import numpy as np

import dimredlib as dr
from dimredlib.i18n import _
from dimredlib.methods.dimension import components_for
from dimredlib.problems import (
    Calculation,
    Choice,
    Coding,
    Direction,
    Number,
    Vector,
    fill,
    listed,
    mistakes,
    problem,
    rounded,
)
from dimredlib.problems.parser import Array


@problem("X4.1")
def from_matrix_to_loadings() -> Calculation:
    S = np.array([[2.0, 1.0], [1.0, 1.0]])
    eigenvalues = np.linalg.eigvalsh(S)[::-1]
    v = np.array([S[0, 1], eigenvalues[0] - S[0, 0]])
    v /= np.linalg.norm(v)
    scaled = np.sqrt(eigenvalues[0]) * v
    loadings, ratio = scaled / np.sqrt(np.diag(S)), eigenvalues[0] / np.trace(S)
    return Calculation(
        given=[fill(_("The covariance matrix is $Σ̂ = {S}$."), S=S)],
        stages=[
            Vector(
                "eigenvalues",
                _("Eigenvalues $λ_1, λ_2$"),
                eigenvalues,
                mistakes={mistakes.ASCENDING_ORDER: eigenvalues[::-1]},
            ),
            Number(
                "ratio",
                _("Explained-variance ratio of the first component"),
                ratio,
                mistakes={
                    _("This is the share of the first feature, not of the first component."): (
                        S[0, 0] / np.trace(S)
                    )
                },
            ),
            Direction("v1", _("First principal direction $v_1$"), v),
            Vector(
                "loadings",
                _("Correlations of the two features with the first score"),
                loadings,
                sign_of="v1",
                mistakes={
                    _("These are the weights, the entries of $v_1$. Correlations differ."): v,
                    _("These are scaled loadings. Divide by the standard deviations."): scaled,
                },
            ),
        ],
        hints=[
            _("The eigenvalues are the roots of $t^2 − 3t + 1$. They add up to the trace."),
            _("The first row of $(Σ̂ − λ_1 I)v = 0$ makes $v_1$ parallel to $(1, λ_1 − 2)$."),
            _("The features have standard deviations $√2$ and 1, and the score has $√λ_1$."),
        ],
        solution=[
            fill(
                _(
                    "The trace is 3 and the determinant is 1, so $λ = (3 ± √5)/2$. The two add "
                    "up to the trace, and the first has the share $λ_1/3 ≈ {ratio}$."
                ),
                ratio=rounded(ratio),
            ),
            fill(
                _(
                    "Normalizing $(1, λ_1 − 2)$ gives $v_1 ≈ {v}$. The second direction is "
                    "perpendicular to it: $v_2 ≈ {w}$."
                ),
                v=v,
                w=[-v[1], v[0]],
            ),
            fill(
                _(
                    "The scaled loadings are $√λ_1 v_1 ≈ {scaled}$. Dividing by the standard "
                    "deviations $√2$ and 1 gives the correlations ${loadings}$."
                ),
                scaled=scaled,
                loadings=loadings,
            ),
        ],
    )


@problem("X4.2")
def three_rules() -> Calculation:
    known = np.array([3.6, 1.2, 0.9, 0.8, 0.7, 0.4, 0.3])
    d = len(known) + 1
    spectrum = np.append(known, d - known.sum())
    eighty, ninety = (components_for(spectrum, share) for share in (0.8, 0.9))
    too_few = _("The cumulative ratio is still just below the threshold there.")
    return Calculation(
        given=[
            fill(
                _("Eight features were standardized. The seven largest eigenvalues are ${known}$."),
                known=listed(known),
            )
        ],
        stages=[
            Number("last", _("The eighth eigenvalue"), spectrum[-1]),
            Number("kaiser", _("$k$ by the Kaiser rule"), dr.kaiser(spectrum)),
            Number("eighty", _("$k$ by the 80% rule"), eighty, mistakes={too_few: eighty - 1}),
            Number("ninety", _("$k$ by the 90% rule"), ninety, mistakes={too_few: ninety - 1}),
            Choice(
                "unscaled",
                _("Had the features only been centered, which rule would have lost its meaning?"),
                _("The Kaiser rule"),
                mistakes={
                    _("A share of the total variance makes sense for any covariance matrix."): _(
                        "The 80% rule"
                    ),
                    _("Centering does not make the variances 1, so 1 is no longer the average."): _(
                        "None of them"
                    ),
                },
            ),
        ],
        hints=[
            _("The eigenvalues add up to the trace. What is on a correlation matrix's diagonal?"),
            _("Compare the running sums with $0.8 × 8$ and $0.9 × 8$. Equality counts."),
        ],
        solution=[
            fill(
                _(
                    "The trace is 8, so the last eigenvalue is {last}. The Kaiser rule counts "
                    "the eigenvalues of at least 1, and keeps {kaiser}."
                ),
                last=spectrum[-1],
                kaiser=dr.kaiser(spectrum),
            ),
            fill(
                _(
                    "The running sums are ${sums}$. They reach 6.4 at $k = {eighty}$ and 7.2 at "
                    "$k = {ninety}$."
                ),
                sums=listed(np.cumsum(spectrum)),
                eighty=eighty,
                ninety=ninety,
            ),
            _("Centering does not make the variances 1, so 1 is no longer the average."),
        ],
    )


def cumulative_ratios(X: Array) -> Array:
    sigma = np.linalg.svd(X - X.mean(axis=0), compute_uv=False)
    ratios = sigma**2 / np.sum(sigma**2)
    return np.cumsum(ratios)


def running_shares(values: Array) -> Array:
    return np.cumsum(values) / np.sum(values)


@problem("X4.3")
def code_cumulative_ratios() -> Coding:
    def sigma(X: Array) -> Array:
        return dr.pca(X).singular_values

    return Coding(
        model=cumulative_ratios,
        case=lambda rng: (rng.normal(3, 2, size=(7, 3)),),
        mistakes={
            mistakes.FORGOT_TO_CENTER: lambda X: running_shares(np.linalg.svdvals(X) ** 2),
            mistakes.SINGULAR_VALUE_FOR_EIGENVALUE: lambda X: running_shares(sigma(X)),
            mistakes.ASCENDING_ORDER: lambda X: running_shares(sigma(X)[::-1] ** 2),
            _("These are the single ratios. Add them up with `np.cumsum`."): (
                lambda X: dr.pca(X).variance_ratio
            ),
        },
        hints=[
            _("`np.linalg.svd(Xc, compute_uv=False)` gives the singular values, largest first."),
            _("The divisor $n$ in $λ_j = σ_j^2/n$ cancels in a ratio."),
        ],
    )
