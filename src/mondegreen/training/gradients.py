"""Compute the gradient of a large batch in several threads, with a result that does not depend on their number.

Torch's own threads change the order of each sum, and gain little on a small network. Here the batch is split into
fixed parts. Their forward passes draw random numbers, so they run in order; their backward passes run beside them.
"""

from collections.abc import Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait

import torch
from torch import Tensor, nn

from mondegreen.network.layers import Tensors


def accumulate_gradients(module: nn.Module, batch: Tensors, part_count: int, is_concurrent: bool) -> None:
    """Add to each parameter's `grad` the gradient of `module(batch)`, which is a mean over the batch."""
    size = len(batch["weights"])
    if (part_count := min(part_count, size)) == 1:
        module(batch).backward()
        return
    parameters = [parameter for parameter in module.parameters() if parameter.requires_grad]
    futures: list[Future[Sequence[Tensor | None]]] = []
    with ThreadPoolExecutor(part_count, initializer=torch.set_flush_denormal, initargs=(True,)) as pool:
        for index in range(part_count):
            part = {name: tensor[index::part_count].contiguous() for name, tensor in batch.items()}
            loss = module(part) * (len(part["weights"]) / size)
            futures.append(pool.submit(torch.autograd.grad, loss, parameters, allow_unused=True))
            if not is_concurrent:
                wait(futures)
        for future in futures:
            for parameter, gradient in zip(parameters, future.result(), strict=True):
                if gradient is not None:
                    assert parameter.grad is not None
                    parameter.grad += gradient
