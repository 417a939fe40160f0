package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Layout;
import dev.hyle.internal.lang.math.Draws;
import dev.hyle.internal.lang.tree.Offset;

/** A position of the grid, reused so that ordered passes allocate nothing. */
final class Spot {
    int x;
    int y;
    int z;

    /** Its index in its slice. */
    int cell;

    /** Its index in the world. */
    int position;

    private final Layout layout;
    private final int slices;
    private final int rows;
    private final int columns;

    /** The grid axis of each world axis. */
    private final int[] axes;

    Spot(Layout layout) {
        this.layout = layout;
        slices = layout.slices();
        rows = layout.rows();
        columns = layout.columns();
        axes = layout.axes().stream().mapToInt(Integer::intValue).toArray();
    }

    void moveTo(int slice, int index) {
        x = slice;
        cell = index;
        position = slice * rows * columns + index;
        y = columns == 1 ? index : index / columns;
        z = index - y * columns;
    }

    /** Moves to an offset from another spot, and tells whether that is in the world. */
    boolean moveTo(Spot from, Offset offset) {
        x = from.x + offset.x();
        y = from.y + offset.y();
        z = from.z + offset.z();
        if ((x | y | z | (slices - 1 - x) | (rows - 1 - y) | (columns - 1 - z)) < 0) {
            x = layout.resolve(0, x);
            y = layout.resolve(1, y);
            z = layout.resolve(2, z);
        }
        cell = y * columns + z;
        position = x * rows * columns + cell;
        return (x | y | z) >= 0;
    }

    /** The random hash of this position. */
    int hash(long key) {
        return Draws.hash(key, along(axes[0]), along(axes[1]), along(axes[2]));
    }

    private int along(int axis) {
        return axis == 0 ? x : axis == 1 ? y : axis == 2 ? z : 0;
    }
}
