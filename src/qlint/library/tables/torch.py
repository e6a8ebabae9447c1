"""PyTorch. The rest of `torch.multiprocessing` is the standard library's."""

from qlint.library.rows import Library, Starts

LIBRARY = Library(
    packages=("torch",),
    rows={
        "torch.multiprocessing.spawn": Starts(
            "process", is_packed=True, copies="nprocs", start_method="spawn"
        )
    },
)
