"""The three core proofs, as steps to put in order."""

from dimredlib.i18n import _
from dimredlib.problems import Ordering, Step, problem


@problem("proof-3.4")
def maximum_variance() -> Ordering:
    return Ordering(
        given=[
            _(
                "Claim: among unit vectors $w$ orthogonal to $v_1, …, v_(j−1)$, the maximum of "
                "$w^T Σ̂w$ is $λ_j$, and $v_j$ attains it."
            )
        ],
        steps=[
            Step(
                "basis",
                _(
                    "By the spectral theorem, $Σ̂$ has an orthonormal basis of eigenvectors "
                    "$v_1, …, v_d$, with $λ_1 ≥ … ≥ λ_d$."
                ),
            ),
            Step(
                "expand",
                _("Take any admissible $w$ and expand it in this basis: $w = ∑_l c_l v_l$."),
                needs=["basis"],
            ),
            Step(
                "constraints",
                _("The constraints on $w$ say that $c_l = 0$ for $l < j$ and $∑_l c_l^2 = 1$."),
                needs=["expand"],
            ),
            Step(
                "form",
                _("Since $Σ̂v_l = λ_l v_l$, orthonormality gives $w^T Σ̂w = ∑_l λ_l c_l^2$."),
                needs=["expand"],
            ),
            Step(
                "bound",
                _("So $w^T Σ̂w$ is a weighted average of $λ_j, …, λ_d$, and is at most $λ_j$."),
                needs=["constraints", "form"],
            ),
            Step(
                "attained",
                _("The eigenvector $v_j$ is admissible, and $v_j^T Σ̂v_j = λ_j$."),
                needs=["basis"],
            ),
            Step(
                "conclusion",
                _("The upper bound is attained, so the maximum is $λ_j$."),
                needs=["bound", "attained"],
            ),
        ],
        hints=[
            _("A symbol must be introduced before it is used. Where do the $c_l$ come from?"),
            _("A maximum takes two facts: nothing exceeds the value, and something reaches it."),
        ],
    )


@problem("proof-3.10")
def eckart_young() -> Ordering:
    return Ordering(
        given=[
            _(
                "Claim: let $A$ have singular values $σ_1 ≥ σ_2 ≥ …$ and rank above $k$. Among "
                "matrices of rank at most $k$, its $k$-term SVD $A_k$ is closest to it in the "
                "Frobenius norm."
            )
        ],
        steps=[
            Step("rival", _("Let $B$ be any matrix of the same size with rank at most $k$.")),
            Step(
                "frame",
                _("Choose $W$ with $k$ orthonormal columns whose span contains every row of $B$."),
                needs=["rival"],
            ),
            Step(
                "project",
                _(
                    "The point of this span nearest to a row of $A$ is its projection, so "
                    "$‖A − B‖_F^2 ≥ ‖A − AWW^T‖_F^2$."
                ),
                needs=["frame"],
            ),
            Step(
                "pythagoras",
                _("By Pythagoras, $‖A − AWW^T‖_F^2 = ∑_j σ_j^2 − tr(W^T A^T AW)$."),
                needs=["frame"],
            ),
            Step(
                "trace",
                _(
                    "Theorem 3.5 for $A^T A$, whose eigenvalues are the $σ_j^2$, gives "
                    "$tr(W^T A^T AW) ≤ σ_1^2 + … + σ_k^2$."
                ),
                needs=["frame"],
            ),
            Step(
                "bound",
                _("Putting these together, $‖A − B‖_F^2 ≥ ∑_(j>k) σ_j^2$."),
                needs=["project", "pythagoras", "trace"],
            ),
            Step(
                "attained",
                _("$A_k$ has rank $k$, and its SVD gives $‖A − A_k‖_F^2 = ∑_(j>k) σ_j^2$."),
            ),
            Step(
                "conclusion",
                _("So $A_k$ attains the lower bound, and no $B$ is closer to $A$."),
                needs=["bound", "attained"],
            ),
        ],
        hints=[
            _("$W$ depends on $B$, and three of the steps depend on $W$."),
            _("First replace the rival by a projection of $A$, then bound every projection."),
        ],
    )


@problem("proof-3.19")
def lloyd_terminates() -> Ordering:
    return Ordering(
        given=[
            _(
                "Claim: Lloyd’s algorithm stops, with each point at a nearest center and each "
                "non-empty cluster’s center at its mean."
            )
        ],
        steps=[
            Step(
                "assign",
                _(
                    "A point changes its label only for a strictly nearer center, so an "
                    "assignment that changes any label strictly lowers $J$."
                ),
            ),
            Step(
                "update",
                _(
                    "By Lemma 3.2, moving the centers to the means gives the least $J$ for the "
                    "current labeling $c$. Call this value $J^*(c)$."
                ),
            ),
            Step(
                "descent",
                _("So $J^*(c)$ strictly falls in every round that changes the labeling."),
                needs=["assign", "update"],
            ),
            Step(
                "no-repeat",
                _("As $J^*(c)$ depends only on $c$, a labeling that has been left never recurs."),
                needs=["descent"],
            ),
            Step("finite", _("There are only $k^n$ ways to give $n$ points one of $k$ labels.")),
            Step(
                "stops",
                _("Hence, after finitely many rounds, some assignment changes nothing."),
                needs=["no-repeat", "finite"],
            ),
            Step(
                "conclusion",
                _(
                    "At that moment each point is at a nearest center, and the last update has "
                    "put each non-empty cluster’s center at its mean."
                ),
                needs=["stops"],
            ),
        ],
        hints=[
            _("Begin with what each of the two half-steps does to $J$."),
            _("A falling sequence can go on forever. What else is needed to make it stop?"),
        ],
    )
