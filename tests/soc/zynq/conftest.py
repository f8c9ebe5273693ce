from pathlib import Path

import pytest

from sha3soc.flows.bitstream import top


@pytest.fixture(scope="session")
def sampler():
    """The folder of a netlist that stands in for the SoC, where routing that would take minutes."""
    return top.synthesise(
        "sampler", "read_verilog sampler.v", [Path(__file__).with_name("sampler.v")]
    )
