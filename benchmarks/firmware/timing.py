"""How long the whole `segments check` process takes, beside an earlier commit's in the same run."""

import json
import tempfile
from collections.abc import Iterator
from pathlib import Path
from random import Random

from benchmarks.measure import REJILLA, heading, interleaved, released, row, shown

BASELINE = "8550834"
"""The last commit that matched tables by their looks."""
PROGRAMS = Path(__file__).with_name("programs")

_HEADERS, _PERIPHERALS_IN_A_HEADER = 30, 12
_MAIN = """#include "main.h"

static const uint8_t digits[10] = {0x3F, 0x06, 0x5B, 0x4F, 0x66, 0x6D, 0x7D, 0x07, 0x7F, 0x6F};

static void show(uint8_t digit)
{
  for (int i = 0; i < 7; i++)
    HAL_GPIO_WritePin(GPIOA, 1 << i, (digits[digit] >> i) & 1 ? GPIO_PIN_SET : GPIO_PIN_RESET);
}

int main(void)
{
  GPIO_InitTypeDef init = {0};

  HAL_Init();
  init.Pin = 0x7F;
  init.Mode = GPIO_MODE_OUTPUT_PP;
  HAL_GPIO_Init(GPIOA, &init);
  while (1)
  {
    for (uint8_t digit = 0; digit < 10; digit++)
    {
      show(digit);
      HAL_Delay(1000);
    }
  }
}
"""
_HAL = """#include <stdint.h>
typedef struct { volatile uint32_t MODER, IDR, ODR, BSRR; } GPIO_TypeDef;
typedef struct { uint32_t Pin, Mode, Pull, Speed; } GPIO_InitTypeDef;
typedef enum { GPIO_PIN_RESET = 0, GPIO_PIN_SET } GPIO_PinState;
#define GPIOA ((GPIO_TypeDef *)0x40020000UL)
#define GPIO_MODE_OUTPUT_PP 0x00000001U
void HAL_Init(void);
void HAL_Delay(uint32_t Delay);
void HAL_GPIO_Init(GPIO_TypeDef *GPIOx, GPIO_InitTypeDef *GPIO_Init);
void HAL_GPIO_WritePin(GPIO_TypeDef *GPIOx, uint16_t GPIO_Pin, GPIO_PinState PinState);
"""


def print_timing(project: Path | None, runs: int) -> None:
    with tempfile.TemporaryDirectory() as name, released(BASELINE) as old:
        folder = Path(name)
        (nothing := folder / "nothing").touch()
        heading("Work", "Now", "Its verdict", f"Commit {BASELINE}", "Its verdict", "Ratio")
        for title, path in _works(folder, project):
            check = ["segments", "check", "--json", str(path)]
            commands = {"now": [*REJILLA, *check], "old": [*old, *check]}
            now, before = interleaved(commands, nothing, runs, may_fail=True).values()
            verdict, old_verdict = (_verdict(nothing.with_suffix(f".{each}")) for each in commands)
            ratio = f"{now.seconds / before.seconds:.2f}"
            row(title, shown(now), verdict, shown(before), old_verdict, ratio)


def _verdict(output: Path) -> str:
    """Any verdict but `right` exits with 1, as a refusal does. Only a verdict prints JSON."""
    text = output.read_text()
    return json.loads(text)["verdict"] if text else "refused"


def _works(folder: Path, project: Path | None) -> Iterator[tuple[str, Path]]:
    usual, slipped = PROGRAMS / "rows_table.ino", folder / "slipped.ino"
    slipped.write_text(usual.read_text().replace("{0, 1, 1, 0, 0, 1, 1}", "{0, 1, 1, 0, 0, 0, 1}"))
    yield "A usual sketch", usual
    yield "The same, with one slip", slipped
    _write_project(folder / "project")
    yield "A project with 3 MB of a vendor's headers", folder / "project"
    if project:
        yield f"The project {project.resolve().name}", project


def _write_project(root: Path) -> None:
    """A project as STM32CubeMX lays it out, whose `main.c` includes every header."""
    rng, device, hal = Random(0), "Drivers/CMSIS/Include", "Drivers/STM32F4xx_HAL_Driver/Inc"
    headers = {
        f"{hal if n % 2 else device}/stm32f4xx_unit{n}.h": _header(f"UNIT{n}", rng)
        for n in range(_HEADERS)
    }
    includes = "".join(f'#include "{Path(path).name}"\n' for path in headers)
    files = headers | {
        f"{hal}/stm32f4xx_hal.h": _HAL + includes,
        "Core/Inc/main.h": '#include "stm32f4xx_hal.h"\n',
        "Core/Src/main.c": _MAIN,
    }
    for path, text in files.items():
        (root / path).parent.mkdir(parents=True, exist_ok=True)
        (root / path).write_text(text)


def _header(unit: str, rng: Random) -> str:
    names = (f"{unit}_P{n}" for n in range(_PERIPHERALS_IN_A_HEADER))
    body = "\n".join(line for name in names for line in _peripheral(name, rng))
    return f"#ifndef {unit}_H\n#define {unit}_H\n{body}\n#endif\n"


def _peripheral(name: str, rng: Random) -> Iterator[str]:
    registers = ["CR1", "CR2", "SR", "DR", "CFGR"]
    yield f"/**\n  * @brief Registers of {name}\n  */\ntypedef struct\n{{"
    yield from (
        f"  volatile uint32_t {each};  /*!< {name} {each} register */" for each in registers
    )
    yield f"}} {name}_TypeDef;"
    yield f"#define {name} (({name}_TypeDef *)0x{0x40000000 + 1024 * rng.randrange(4096):08X}UL)"
    for register in registers:
        for number, place in enumerate(sorted(rng.sample(range(32), 7))):
            field = f"{name}_{register}_F{number}"
            yield f"#define {field + '_Pos':32} ({place}U)"
            yield f"#define {field + '_Msk':32} (0x1UL << {field}_Pos) /*!< 0x{1 << place:08X} */"
            yield f"#define {field:32} {field}_Msk"
        yield f"static inline void LL_{name}_Set{register}({name}_TypeDef *unit, uint32_t value)"
        yield f"{{\n  unit->{register} = (unit->{register} & ~{field}) | value;\n}}"
