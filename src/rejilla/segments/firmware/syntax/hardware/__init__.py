"""What Verilog and VHDL share: how a description of hardware becomes functions that can be run.

    text → `Hardware` → `Design` → `Graph` → a `Circuit` for each subject

unit      a module, or an entity with its architecture
design    a unit with all its instances laid out flat, as signals and processes
late      said of an assignment that takes effect once its process has ended (`<=`)
subject   bits that may be a digit, as many choices or equations depend on them
circuit   a function that holds a subject at its argument, and runs what depends on it
state     a register that depends on itself, such as a counter; it is held, like an input
"""
