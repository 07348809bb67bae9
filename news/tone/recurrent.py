"""Small GRU networks that read a text in both directions, all of them at once."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from kgreport.core.text.words import stem
from kgreport.news.tone.words import classes, hashed, tokens

LONGEST = 48  # tokens
REACH = 12  # tokens, beyond which all distances from the company are one
Array = Any


def encode(text: str, words: Mapping[int, int], stems: Mapping[int, int]) -> Array:
    """For each token: its word's row, its stem's row, its class, its distance, and 2 for "@"."""
    found = tokens(text)
    at = found.index("@") if "@" in found else 0
    first = max(0, min(at - LONGEST // 3, len(found) - LONGEST))
    kinds = {kind: n for n, kind in enumerate(sorted(set(classes().values())), 1)}
    return np.array(
        [
            (
                words.get(hashed(word)) or words.get(hashed(stem(word)), 0),
                stems.get(hashed(stem(word)), 0),
                kinds.get(classes().get(stem(word), ""), 0),
                REACH + max(-REACH, min(REACH, n - at)),
                2 if word == "@" or n == at else 1,
            )
            for n, word in enumerate(found[first : first + LONGEST], first)
        ]
    )


def scores(nets: Mapping[str, Array], vectors: Array, coded: Array) -> Array:
    """The networks' mean score for each class. Their arrays are stacked, network by network."""
    _, stems, kinds, distances, marks = coded.T
    own = nets["stems"][:, stems], nets["kinds"][:, kinds], nets["distances"][:, distances]
    given = np.concatenate([np.tile(vectors, (len(own[0]), 1, 1)), *own], axis=-1)
    inputs = np.stack([given, given[:, ::-1]], axis=1) @ nets["input"] + nets["bias"][:, :, None]
    states = [np.zeros((*inputs.shape[:2], 1, nets["state"].shape[-2]), np.float32)]
    for n in range(len(coded)):
        states.append(step(np, states[-1], inputs[:, :, n : n + 1], nets["state"]))
    forward, backward = np.concatenate(states[1:], axis=2).swapaxes(0, 1)
    read = np.concatenate([forward, backward[:, ::-1]], axis=-1)
    summary = np.concatenate([read[:, marks == 2].mean(axis=1), read.max(axis=1)], axis=-1)
    return ((summary[:, None] @ nets["output"])[:, 0] + nets["output_bias"]).mean(axis=0)


def step(xp: Any, state: Array, given: Array, weights: Array) -> Array:
    """One token. Training shares this, with its own array library as `xp`."""
    size, kept = state.shape[-1], state @ weights
    gates = 0.5 + 0.5 * xp.tanh((given[..., : 2 * size] + kept[..., : 2 * size]) / 2)
    fresh = xp.tanh(given[..., 2 * size :] + gates[..., :size] * kept[..., 2 * size :])
    return gates[..., size:] * state + (1 - gates[..., size:]) * fresh
