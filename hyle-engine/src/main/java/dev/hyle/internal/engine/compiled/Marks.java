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

    /** Likewise of model ids: whether each is in {@code [low, high)}. Bits past the slice mean nothing. */
    static long between(Slice ids, int low, int high, int first, int area) {
        byte[] bytes = (byte[]) ids.data;
        int at = ids.offset + first;
        long toLow = ONES * (Byte.MAX_VALUE + 1 - low);
        long toHigh = ONES * (Byte.MAX_VALUE + 1 - high);
        if (area - first >= Long.SIZE) {
            return between(bytes, at, toLow, toHigh)
                    | (between(bytes, at + 16, toLow, toHigh) << 16)
                    | (between(bytes, at + 32, toLow, toHigh) << 32)
                    | (between(bytes, at + 48, toLow, toHigh) << 48);
        }
        long bits = 0;
        for (int i = 0; i < area - first; i += 2 * Long.BYTES) {
            bits |= between(bytes, at + i, toLow, toHigh) << i;
        }
        return bits;
    }

    /** Sixteen ids. Adding carries an id into its byte's top bit if it is at least the bound. */
    private static long between(byte[] bytes, int at, long toLow, long toHigh) {
        long first = (long) EIGHT_BYTES.get(bytes, at) & (ONES * Byte.MAX_VALUE);
        long second = (long) EIGHT_BYTES.get(bytes, at + Long.BYTES) & (ONES * Byte.MAX_VALUE);
        return gather(((first + toLow) ^ (first + toHigh)) >>> 7)
                | (gather(((second + toLow) ^ (second + toHigh)) >>> 7) << 8);
    }

    private static long gather(long eight) {
        return ((eight & ONES) * GATHER) >>> (Long.SIZE - Byte.SIZE);
    }
}
