"""Measures five calls of a C++ kernel, and neither the warm-up nor what follows. See README.md."""

import kernel
from proffx import mark

STEPS = 2_000_000


@mark.region("step")
def step() -> float:
    return kernel.integrate(STEPS)


def main() -> None:
    for _ in range(3):
        step()  # a warm-up, which --start-paused leaves out

    mark.resume()
    with mark.region("solve"):
        for _ in range(5):
            step()
    mark.pause()

    print(f"pi is about {step():.6f}")


if __name__ == "__main__":
    main()
