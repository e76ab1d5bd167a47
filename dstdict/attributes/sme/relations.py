"""The relations that SME learns, and which of them follow from which, as in the authors' code."""

import numpy as np

RELATIONS = (
    "Synonym", "Antonym", "SimilarTo", "RelatedTo", "IsA", "HasA", "PartOf", "MadeOf",
    "AtLocation", "UsedFor", "CapableOf", "HasProperty", "HasContext", "HasSubevent", "Causes",
    "CreatedBy", "DerivedFrom", "Entails", "MannerOf", "MotivatedByGoal", "ObstructedBy",
    "ReceivesAction", "Desires", "SymbolOf",
)  # fmt: skip
_SYMMETRIC = ("Synonym", "Antonym", "SimilarTo", "RelatedTo")
_NOT_A_RELATEDNESS = ("Antonym", "Desires", "ObstructedBy", "RelatedTo")
_MORE_GENERAL = {name: "RelatedTo" for name in RELATIONS if name not in _NOT_A_RELATEDNESS} | {
    "Synonym": "SimilarTo",
    "PartOf": "AtLocation",
    "AtLocation": "LocatedNear",
    "MadeOf": "HasA",
    "HasA": "LocatedNear",
    "LocatedNear": "RelatedTo",
    "MannerOf": "Entails",
    "FormOf": "DerivedFrom",
    "DefinedAs": "IsA",
    "InstanceOf": "IsA",
    "HasFirstSubevent": "HasSubevent",
    "HasLastSubevent": "HasSubevent",
    "HasPrerequisite": "HasSubevent",
}


def entailed(name: str) -> list[int]:
    """The places in RELATIONS of a relation itself and of those it entails, nearest first."""
    further = entailed(_MORE_GENERAL[name]) if name in _MORE_GENERAL else []
    return [RELATIONS.index(name), *further] if name in RELATIONS else further


IS_SYMMETRIC = np.isin(RELATIONS, _SYMMETRIC)
ENTAILS = np.array([np.isin(range(len(RELATIONS)), entailed(name)) for name in RELATIONS])
