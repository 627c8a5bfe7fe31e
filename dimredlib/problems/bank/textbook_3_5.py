"""Problem 3.5: a critique of a churn study."""

from dimredlib.i18n import _
from dimredlib.problems import Written, problem


@problem("3.5")
def churn_study() -> Written:
    return Written(
        hints=[
            _("List everything that was estimated from data. Which rows did each estimate see?"),
            _("The figure of 90% describes the features. What is the study trying to predict?"),
            _("PCA never looks at the labels. Could a direction of small variance predict churn?"),
        ],
        solution=[
            _(
                "Leakage. The means, scales and directions were fitted on all rows, so the test "
                "rows helped to build the model, and 91% is not a clean estimate of its accuracy "
                "on new customers. The effect is often mild, since no labels were used, but the "
                "procedure is wrong. Split first, fit the scaling and PCA on the training rows, "
                "and apply them unchanged to the test rows."
            ),
            _(
                "The choice of $k$. A cumulative ratio of 90% says how well 25 components "
                "reconstruct the features, not how well they predict churn. Choose $k$ by "
                "cross-validation within the training set, refitting the scaling and PCA in "
                "each fold, and use the test set once, at the end."
            ),
            _(
                "Small variance is not noise. PCA ignores the labels, so the 275 dropped "
                "components may be the ones that separate the classes. To support the claim, "
                "compare with a model that keeps them, such as a regularized logistic regression "
                "on all 300 features."
            ),
            _(
                "A further point: 91% means little without a baseline. If 9% of the customers "
                "leave, predicting that nobody leaves is just as accurate."
            ),
        ],
    )
