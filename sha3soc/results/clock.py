"""A clock that a Zynq can give its fabric: the I/O PLL's 1,000 MHz, divided twice."""

from dataclasses import dataclass
from typing import Literal

# Whether the SoC is known to meet it, is taken to, or is known or taken not to.
Standing = Literal["routed", "assumed", "overclocked"]

ASSUMED_MHZ = 100  # For a design that was never routed, and on every device but a 7-series.
LEAST_MHZ, MOST_MHZ = 10, 250

_PLL_HZ = 10**9
_FACTORS = {a * b: (a, b) for a in range(1, 64) for b in range(1, a + 1)}


@dataclass(frozen=True)
class Clock:
    divisor: int = _PLL_HZ // (ASSUMED_MHZ * 10**6)
    standing: Standing = "assumed"

    @classmethod
    def at_most(cls, mhz: float) -> "Clock":
        slow_enough = (n for n in _FACTORS if cls(n).mhz <= min(mhz, MOST_MHZ))
        return cls(min(slow_enough, default=max(_FACTORS)))

    @classmethod
    def nearest(cls, hz: float) -> "Clock":
        return cls(min(_FACTORS, key=lambda divisor: abs(_PLL_HZ / divisor - hz)))

    @property
    def factors(self) -> tuple[int, int]:
        """For the two fields of FPGA0_CLK_CTRL."""
        return _FACTORS[self.divisor]

    @property
    def control_word(self) -> int:
        """The whole of FPGA0_CLK_CTRL, in which source 0 is the I/O PLL."""
        first, second = self.factors
        return second << 20 | first << 8

    @property
    def hz(self) -> int:
        """Rounded up, since Linux takes the highest rate that is not above the one asked for."""
        return -(-_PLL_HZ // self.divisor)

    @property
    def mhz(self) -> float:
        return round(self.hz / 1e6, 2)

    @property
    def period_ns(self) -> float:
        return 1e9 * self.divisor / _PLL_HZ
