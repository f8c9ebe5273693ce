"""One module a command, listed in `COMMANDS` and imported only when it is the one to run.

A module has `configure(parser)`, which adds its arguments, and `run(arguments)`, which returns any
exit status but 0 or raises a `Sha3socError`. Its docstring is the description that `--help` shows.
"""

COMMANDS = {
    "list": "show the algorithms and their cores",
    "sum": "hash files, as sha256sum does, in software or on a core",
    "kat": "run files of known-answer tests",
    "frame": "print the beats that a core expects for a message",
    "hls": "compile C++ to Verilog",
    "cosim": "run a C++ test bench on the Verilog of its design",
    "synth": "measure a core's area, logic delay and cycles",
    "explore": "sweep a core's folding and synthesis options, for area against throughput",
    "fit": "synthesise a whole SoC for a chip, and route it",
    "firmware": "compile a bare-metal C program, and run it on the virtual board",
    "compare": "time hardware against software on the board",
    "calibrate": "hold the board's timing model against published Cortex-A9 cycles",
    "report": "write one HTML page with all the results",
    "boot": "boot Linux on the virtual board, for a console or one command",
    "notebooks": "open the PYNQ notebooks, on a board or on the virtual device",
    "layer": "write the Linux driver as a PetaLinux and Yocto layer",
    "vitis": "take cores through AMD's Vitis HLS",
    "bitstream": "build a bitstream for a real board, with open tools or Vivado",
    "bootbin": "write the BOOT.BIN that starts the firmware on a real board",
    "ip": "package the SoC and its firmware for a design of your own",
    "study": "grade every hash's speed and memory on the board's ARM",
    "library": "build the software hashes as a C library",
    "java": "build the Java provider, or time it beside its peers",
    "doctor": "show the tools, and fetch those that are missing",
}
