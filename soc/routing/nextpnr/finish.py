"""Runs inside nextpnr. Puts each cell where placement.json says, and routes the design."""

import json
from pathlib import Path

from nextpnrpy_himbaechel import STRENGTH_USER

from __main__ import ctx

placement = json.loads(Path("placement.json").read_bytes())
bels, late = placement["bels"], set(placement["late"])

if not ctx.pack():
    raise SystemExit(1)
for name in bels.keys() - late:
    ctx.cells[name].setAttr("BEL", bels[name])
if not ctx.place():
    raise SystemExit(1)

for name in sorted(late):
    ctx.unbindBel(ctx.cells[name].bel)
for name in sorted(late):
    ctx.bindBel(bels[name], ctx.cells[name], STRENGTH_USER)
if wrong := [name for name in sorted(late) if not ctx.isBelLocationValid(bels[name], False)]:
    raise SystemExit(f"ERROR: {wrong[0]} cannot be at {bels[wrong[0]]}, where the annealer put it")

if not ctx.route():
    raise SystemExit(1)
