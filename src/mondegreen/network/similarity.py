"""How similar an utterance is to the training examples. These modules are fitted in closed form, not by gradients."""

import torch
from torch import Tensor, nn
from torch.nn import functional

from mondegreen.network.layers import Encoded
from mondegreen.network.quantization import QuantizedLinear

# For the embedding, middle and last layer. The lower two add the wording to the last one's meaning.
LAYER_WEIGHTS = (0.4, 0.6, 1.0)
KERNEL_GAMMA = 2.0
RIDGE = 0.1
NEIGHBOR_INVERSE_TEMPERATURE = 10.0
NEIGHBOR_WEIGHT = 0.5
MIN_CAPACITY = 256


class KernelClassifier(nn.Module):
    """Kernel ridge regression from a pretrained encoder's mean states to the classes, with an RBF kernel.

    Far from every exemplar all class scores fall to 0, so the best score also measures scope.
    """

    def __init__(
        self,
        exemplars: Tensor,
        exemplar_targets: Tensor,
        means: Tensor,
        targets: Tensor,
        negatives: Tensor,
        mixing: Tensor,
    ) -> None:
        """Fit `targets` [N, classes] at `means` [N, layers * D], in the span of `exemplars` [M, layers * D].

        `exemplar_targets` [M, scope classes] marks each exemplar's class among the first columns of `targets`.
        The scope scores are also fitted to 0 at `negatives`, which together weigh as much as `means`.
        The class scores are multiplied by `mixing` [classes, classes].
        """
        super().__init__()
        self.layer_weights = nn.Buffer(exemplars.new_tensor(LAYER_WEIGHTS).unsqueeze(1))
        self.center = nn.Buffer(_normalize_layers(exemplars).mean(0))
        exemplars = self._compute_features(exemplars)
        # The Nyström approximation, which is exact if `means` are the exemplars.
        kernel, negative_kernel = (
            _apply_kernel(self._compute_features(points) @ exemplars.T).double() for points in (means, negatives)
        )
        gram = RIDGE * len(means) / len(exemplars) * _apply_kernel(exemplars @ exemplars.T).double()
        gram.diagonal().add_(1e-4)  # duplicate exemplars make it singular
        moments = kernel.T @ targets.double()
        coefficients = torch.linalg.solve(gram.addmm_(kernel.T, kernel), moments).float()
        gram.addmm_(negative_kernel.T, negative_kernel, alpha=len(means) / max(len(negatives), 1))
        scope_coefficients = torch.linalg.solve(gram, moments[:, : exemplar_targets.shape[1]]).float()
        # Padded to a power of two, so that editing a few examples keeps the cached graph's shapes.
        padding = (0, 0, 0, max(MIN_CAPACITY, 1 << (len(exemplars) - 1).bit_length()) - len(exemplars))
        columns = torch.cat([coefficients @ mixing, scope_coefficients], 1)
        self.coefficients = nn.Buffer(functional.pad(columns, padding))
        self.widths = [len(mixing), exemplar_targets.shape[1]]
        self.membership = nn.Buffer(functional.pad(exemplar_targets, padding))
        layer = nn.Linear(exemplars.shape[1], len(self.membership), device=exemplars.device).requires_grad_(False)
        layer.weight.copy_(functional.pad(exemplars, padding))
        layer.bias.zero_()
        self.exemplars: nn.Module = layer

    def quantize_layers(self) -> None:
        assert isinstance(self.exemplars, nn.Linear)
        self.exemplars = QuantizedLinear(self.exemplars)

    def forward(self, means: Tensor) -> tuple[Tensor, Tensor]:
        """Return the class scores [B, classes], and the similarity [B, 1] to the best of the scope classes."""
        cosines = self.exemplars(self._compute_features(means))
        scores, scope_scores = (_apply_kernel(cosines) @ self.coefficients).split(self.widths, 1)
        # A soft maximum of the cosines to each class's exemplars.
        densities = (NEIGHBOR_INVERSE_TEMPERATURE * cosines).exp() @ self.membership + 1
        neighbor_scores = densities.log() * (NEIGHBOR_WEIGHT / NEIGHBOR_INVERSE_TEMPERATURE)
        return scores, (scope_scores + neighbor_scores).amax(1, keepdim=True)

    def _compute_features(self, means: Tensor) -> Tensor:
        centered = functional.normalize(_normalize_layers(means) - self.center, dim=2)
        return functional.normalize((centered * self.layer_weights).flatten(1))


def compute_known_word_fraction(encoded: Encoded) -> Tensor:
    """Return [B, 1], the posterior-weighted fraction of tokens that are in the vocabulary, for a word-level encoder."""
    return encoded.average_tokens(encoded.word_ids.sign().float().unsqueeze(3))


def _normalize_layers(means: Tensor) -> Tensor:
    return functional.normalize(means.unflatten(1, (len(LAYER_WEIGHTS), -1)), dim=2)


def _apply_kernel(cosines: Tensor) -> Tensor:
    return (KERNEL_GAMMA * (cosines - 1)).exp()
