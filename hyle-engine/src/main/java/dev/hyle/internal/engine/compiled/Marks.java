package dev.hyle.internal.engine.compiled;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Turns tests of a slice of bytes into bits, eight bytes at a time. */
final class Marks {
    private static final VarHandle EIGHT_BYTES =
            MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

    /** Gathers the lowest bit of each byte in the highest byte. */
    private static final long GATHER = 0x0102040810204080L;

    private static final long ONES = 0x0101010101010101L;

    private Marks() {}

    /** Of Bools: a bit for each of the 64 cells from {@code first}, or for as many as the slice has. */
    static long from(Slice marks, int first, int area) {
        byte[] bytes = (byte[]) marks.data;
        int count = Math.min(Long.SIZE, area - first);
        long bits = 0;
        for (int i = 0; i < count; i += Long.BYTES) {
            long eight = (long) EIGHT_BYTES.get(bytes, marks.offset + first + i);
            bits |= gather(eight) << i;
        }
        return bits & (-1L >>> (Long.SIZE - count));
    }

    /** Likewise of model ids: whether an even number of the edges are at or below each. */
    static long between(Slice ids, int[] edges, int first, int area) {
        byte[] bytes = (byte[]) ids.data;
        int count = Math.min(Long.SIZE, area - first);
        long bits = 0;
        for (int i = 0; i < count; i += Long.BYTES) {
            long eight = (long) EIGHT_BYTES.get(bytes, ids.offset + first + i) & (ONES * Byte.MAX_VALUE);
            long even = -1;
            for (int edge : edges) {
                even ^= eight + ONES * (Byte.MAX_VALUE + 1 - edge);
            }
            bits |= gather(even >>> (Byte.SIZE - 1)) << i;
        }
        return bits & (-1L >>> (Long.SIZE - count));
    }

    private static long gather(long eight) {
        return (eight & ONES) * GATHER >>> (Long.SIZE - Byte.SIZE);
    }
}
