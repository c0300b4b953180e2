"""Explicit vector arithmetic for Numba kernels.

A value of type ``Lanes`` is several numbers held in registers. LLVM maps it onto the
processor at hand, so the kernels run anywhere. Offsets index an array as if it were flat.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import extending, types
from numba.core import cgutils
from numba.core.registry import cpu_target
from numba.extending import models, register_model

intrinsic: Any = extending.intrinsic  # its declared type keeps the ``typing`` argument

# Six such vectors and an operand fill the register file: 32 registers of 16, or 16 of 8.
# Numba keys its cache by this description of its target, so a cached kernel has the same width.
LANES = 64 if "+avx512f" in cpu_target.target_context.codegen().magic_tuple()[2] else 16
# Training works on short rows, in pieces of this many numbers on any processor.
PIECE = 32

_INT = ir.IntType(32)


def aligned_zeros(shape: tuple[int, ...], dtype: Any) -> np.ndarray:
    """Zeros that start on a cache line, so that no load straddles two."""
    size = int(np.prod(shape))
    memory = np.zeros(size + 64, dtype)
    return memory[-memory.ctypes.data % 64 // memory.itemsize :][:size].reshape(shape)


class Lanes(types.Type):
    def __init__(self, width: int, number: Any) -> None:
        element = cpu_target.target_context.get_value_type(number)
        self.width, self.number, self.vector = width, number, ir.VectorType(element, width)
        super().__init__(name=f"Lanes{width}x{number}")


@register_model(Lanes)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, numba_type: Lanes) -> None:
        super().__init__(manager, numba_type, numba_type.vector)


def _address(context: Any, builder: Any, signature: Any, values: Any, pointee: Any) -> Any:
    array = context.make_array(signature.args[0])(context, builder, values[0])
    return builder.bitcast(builder.gep(array.data, [values[1]]), pointee.as_pointer())


def _suffix(of: Any) -> str:
    """How LLVM names a type of floats."""
    return f"v{of.width}f{of.number.bitwidth}" if isinstance(of, Lanes) else f"f{of.bitwidth}"


def _call(builder: Any, name: str, result: Any, values: Any, **options: Any) -> Any:
    """Call one of LLVM's own functions."""
    shape = ir.FunctionType(result, [value.type for value in values])
    function = cgutils.get_or_insert_function(builder.module, shape, f"llvm.{name}")
    return builder.call(function, values, **options)


def makers(width: int) -> tuple[Any, Any]:
    """``load`` and ``splat`` for one width. The other operations take theirs from the operands."""

    @intrinsic
    def load(typing: Any, array: Any, offset: Any) -> Any:
        """``array[offset : offset + width]``, unchecked."""
        lanes = Lanes(width, array.dtype)

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            address = _address(context, builder, signature, values, lanes.vector)
            return builder.load(address, align=4)

        return lanes(array, types.intp), generate

    @intrinsic
    def splat(typing: Any, number: Any) -> Any:
        """One number in every lane."""
        lanes = Lanes(width, number)

        def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
            first = builder.insert_element(lanes.vector(None), values[0], _INT(0))
            return builder.shuffle_vector(first, first, ir.VectorType(_INT, lanes.width)(None))

        return lanes(number), generate

    return load, splat


load, splat = makers(LANES)
load_piece, splat_piece = makers(PIECE)


@intrinsic
def store(typing: Any, array: Any, offset: Any, lanes: Any) -> Any:
    """``array[offset : offset + width] = lanes``, unchecked."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, lanes.vector)
        builder.store(values[2], address, align=4)

    return types.void(array, types.intp, lanes), generate


@intrinsic
def multiply_add(typing: Any, left: Any, right: Any, total: Any) -> Any:
    """``left * right + total`` for Lanes or for single numbers, rounded alike in both.

    In Lanes of int32, each factor is two int16 side by side, and both products are added. A
    processor does that in one instruction, and so works twice as fast as on float32.
    """

    def of_floats(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _call(builder, f"fmuladd.{_suffix(total)}", values[0].type, values)

    def of_pairs(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        narrow, wide = (ir.VectorType(ir.IntType(bits), 2 * total.width) for bits in (16, 32))
        products = builder.mul(
            *(builder.sext(builder.bitcast(x, narrow), wide) for x in values[:2])
        )
        places = (total.vector(list(range(first, wide.count, 2))) for first in (0, 1))
        even, odd = (builder.shuffle_vector(products, products, some) for some in places)
        return builder.add(builder.add(even, odd), values[2])

    is_paired = isinstance(total, Lanes) and total.number == types.int32
    return total(total, total, total), of_pairs if is_paired else of_floats


@intrinsic
def sum_lanes(typing: Any, lanes: Any) -> Any:
    """The sum of the lanes, added in whatever order is quickest."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        number, name = lanes.vector.element, f"vector.reduce.fadd.{_suffix(lanes)}"
        return _call(builder, name, number, [number(-0.0), *values], fastmath=("reassoc",))

    return lanes.number(lanes), generate


@intrinsic
def prefetch(typing: Any, array: Any, offset: Any) -> Any:
    """Start bringing the cache line of ``array[offset]`` in, ready to be written."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        address = _address(context, builder, signature, values, ir.IntType(8))
        _call(builder, "prefetch.p0", ir.VoidType(), [address, _INT(1), _INT(3), _INT(1)])

    return types.void(array, types.intp), generate
