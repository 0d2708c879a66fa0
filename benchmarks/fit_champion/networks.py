"""Champion's two networks in the form that learns. polyblok/bots/champion/networks.py only runs them."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float32]

POINTS = 10  # The value network's outputs are in tens of points while it learns.
LARGEST_ERROR = 4 / POINTS  # Beyond it an error counts no more, or rare bonuses would drown the rest.
WARM_UP = 200  # steps, until Adam knows the size of the gradients


def relu(sums: Array, bias: Array) -> Array:
    """Add a bias and drop what is negative, in place."""
    np.maximum(sums, -bias, out=sums)
    sums += bias
    return sums


class Network:
    """Weights that Adam moves, and their running average, which is what gets saved."""

    def __init__(self, shapes: dict[str, tuple[int, ...]], sample: Array, rng: np.random.Generator) -> None:
        self.weights = {
            name: np.float32(len(shape) > 1) * rng.normal(0, shape[0] ** -0.5, shape).astype(np.float32)
            for name, shape in shapes.items()
        }
        self.average = {name: weight.copy() for name, weight in self.weights.items()}
        self.moments = {name: np.zeros((2, *shape), np.float32) for name, shape in shapes.items()}
        self.mean, self.scale = sample.mean(0), 1 / np.maximum(sample.std(0), 0.3)
        self.steps = 0

    def descend(self, gradients: dict[str, Array], rate: float) -> None:
        self.steps += 1
        for name, gradient in gradients.items():
            weight, (first, second) = self.weights[name], self.moments[name]
            first += 0.1 * (gradient - first)
            second += 0.01 * (gradient * gradient - second)
            weight -= min(rate, rate * self.steps / WARM_UP) * (first / (np.sqrt(second) + 1e-6) + 0.01 * weight)
            self.average[name] += max(0.005, 1 / self.steps) * (weight - self.average[name])

    def start_from(self, plain: dict[str, Array]) -> None:
        """Take over the weights that `plain` gave."""
        first, first_bias = plain["first"] / self.scale[:, None], plain["first_bias"] + self.mean @ plain["first"]
        self.weights = {**plain, "first": first, "first_bias": first_bias}
        self.average = {name: weight.copy() for name, weight in self.weights.items()}
        self.moments = {name: np.zeros((2, *weight.shape), np.float32) for name, weight in plain.items()}

    def plain(self) -> dict[str, Array]:
        """The averaged weights, for inputs that are not standardized."""
        first = self.scale[:, None] * self.average["first"]
        return {**self.average, "first": first, "first_bias": self.average["first_bias"] - self.mean @ first}


class PolicyNetwork(Network):
    """Scores a move from its features. The last input is how far its color is through its pieces."""

    def __init__(self, sample: Array, rng: np.random.Generator, width: int = 24) -> None:
        super().__init__({"first": (sample.shape[1], width), "first_bias": (width,), "last": (width, 1)}, sample, rng)

    def learn(self, inputs: Array, targets: Array, rate: float) -> float:
        """Take a step toward the target probability of each move of each position. Padding has a negative one."""
        inputs = ((inputs - self.mean) * self.scale).reshape(-1, inputs.shape[-1])
        hidden = relu(inputs @ self.weights["first"], self.weights["first_bias"])
        scores = np.where(targets < 0, -np.inf, (hidden @ self.weights["last"]).reshape(targets.shape))
        probabilities = np.exp(scores - scores.max(1, keepdims=True))
        probabilities /= probabilities.sum(1, keepdims=True)
        targets = np.maximum(targets, 0)
        at_scores = (probabilities - targets).reshape(-1, 1) / len(targets)
        at_hidden = at_scores * self.weights["last"].T * (hidden > 0)
        self.descend(
            {"first": inputs.T @ at_hidden, "first_bias": at_hidden.sum(0), "last": hidden.T @ at_scores}, rate
        )
        return float(-(targets * np.log(probabilities + 1e-9)).sum(1).mean())


class ValueNetwork(Network):
    """Predicts the points that each color has yet to gain.

    The first layer reads one color's areas, the same way for each. The second reads all the colors, from the one
    that has just moved.
    """

    def __init__(self, sample: Array, colors: int, rng: np.random.Generator, width: int = 128) -> None:
        shapes = {
            "first": (sample.shape[1], width),
            "first_bias": (width,),
            "second": (colors * width, width // 2),
            "second_bias": (width // 2,),
            "last": (width // 2, colors),
            "last_bias": (colors,),
        }
        super().__init__(shapes, sample, rng)

    def learn(
        self, inputs: Array, present: Array, alive: Array, gains: Array, loss_matrix: Array, rate: float
    ) -> float:
        """Take a step toward `gains`. The loss is `errors @ loss_matrix @ errors`, over the colors that can move."""
        weights, count = self.weights, len(inputs)
        inputs = ((inputs - self.mean) * self.scale).reshape(-1, inputs.shape[-1])
        first = relu(inputs @ weights["first"], weights["first_bias"]) * present.reshape(-1, 1)
        second = relu(first.reshape(count, -1) @ weights["second"], weights["second_bias"])
        errors = (second @ weights["last"] + weights["last_bias"] - gains / POINTS) * alive
        at_last = errors.clip(-LARGEST_ERROR, LARGEST_ERROR) @ loss_matrix * alive / count
        at_second = at_last @ weights["last"].T * (second > 0)
        at_first = (at_second @ weights["second"].T).reshape(first.shape) * (first > 0)
        gradients = {
            "first": inputs.T @ at_first,
            "first_bias": at_first.sum(0),
            "second": first.reshape(count, -1).T @ at_second,
            "second_bias": at_second.sum(0),
            "last": second.T @ at_last,
            "last_bias": at_last.sum(0),
        }
        self.descend(gradients, rate)
        return POINTS * float(np.sqrt((at_last * errors).sum()))

    def start_from(self, plain: dict[str, Array]) -> None:
        super().start_from({**plain, "last": plain["last"] / POINTS, "last_bias": plain["last_bias"] / POINTS})

    def plain(self) -> dict[str, Array]:
        weights = super().plain()
        return {**weights, "last": POINTS * weights["last"], "last_bias": POINTS * weights["last_bias"]}
