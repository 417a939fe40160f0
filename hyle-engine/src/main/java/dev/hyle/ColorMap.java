package dev.hyle;

import dev.hyle.internal.engine.Palette;
import dev.hyle.internal.lang.tree.Visual;

/** The language's colour maps, for a host that colours a field itself or draws a legend. */
public enum ColorMap {
    /** Dark violet through green to yellow. */
    VIRIDIS(Visual.ColorMap.VIRIDIS),
    /** Black through red to pale yellow. */
    INFERNO(Visual.ColorMap.INFERNO),
    /** Blue through light gray to red. */
    COOLWARM(Visual.ColorMap.COOLWARM),
    /** Black to white. */
    GRAY(Visual.ColorMap.GRAY);

    private final Visual.ColorMap map;

    ColorMap(Visual.ColorMap map) {
        this.map = map;
    }

    /** The opaque ARGB colour that a {@code visual} gives a value, which is clamped to [0, 1]. NaN is magenta. */
    public int argb(double value) {
        return Double.isNaN(value)
                ? Visual.FAILED_COLOR
                : 0xff000000 | Palette.mapped(map, Palette.level((float) value));
    }
}
