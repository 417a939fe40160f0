package dev.hyle.internal.engine.compiled;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Finds the true cells in a slice of Bools, eight at a time. */
final class Marks {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Gathers the lowest bit of each byte in the highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    private Marks() {}

    /** A bit for each of the 64 cells from {@code first}, or for as many as the slice has. */
    static long from(Slice marks, int first, int area) {
        byte[] bytes = (byte[]) marks.data;
        int count = Math.min(Long.SIZE, area - first);
        long bits = 0;
        for (int i = 0; i < count; i += Long.BYTES) {
            long eight = (long) EIGHT_BYTES.get(bytes, marks.offset + first + i);
            bits |= ((eight & 0x0101010101010101L) * GATHER >>> (Long.SIZE - Byte.SIZE)) << i;
        }
        return bits & (-1L >>> (Long.SIZE - count));
    }
}
