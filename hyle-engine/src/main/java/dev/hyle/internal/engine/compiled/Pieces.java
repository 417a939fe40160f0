package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.kernel.KernelCode;
import dev.hyle.internal.codegen.kernel.KernelCode.Piece;
import java.util.List;

/** Pieces of a kernel, linked to their loops. */
final class Pieces {
    final Loop[] loops;
    final int[][] tables;

    Pieces(Build build, List<Piece> pieces) {
        loops = pieces.stream().map(piece -> build.loop(piece.routine())).toArray(Loop[]::new);
        tables = pieces.stream()
                .map(piece -> piece.table().stream().mapToInt(Integer::intValue).toArray())
                .toArray(int[][]::new);
    }

    /** Runs a prologue or a point expression, which works on the scalars. Tells whether its checks held. */
    boolean runOnce(Object[] arrays, int[] offsets, int[] scalars) {
        for (int slot = 0; slot < KernelCode.SCALARS; slot++) {
            offsets[slot] = 0;
        }
        if (!scalars.equals(arrays[KernelCode.SCALARS])) {
            arrays[KernelCode.SCALARS] = scalars;
        }
        int alarm = 0;
        for (int i = 0; i < loops.length; i++) {
            alarm |= loops[i].kernel(0).run(arrays, offsets, scalars, tables[i], 0, 1);
        }
        return alarm >= 0;
    }
}
