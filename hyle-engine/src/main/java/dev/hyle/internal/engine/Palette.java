package dev.hyle.internal.engine;

import dev.hyle.internal.lang.tree.Visual.ColorMap;
import java.util.Arrays;
import java.util.stream.IntStream;

/** The colours of visuals. A level is 0 to 255, and a colour is RGB unless it is said to be ARGB. */
public final class Palette {
    private static final double GOLDEN_TURN = 0.381966011250105;

    /** By colour map and level. */
    private static final int[][] MAPS = Arrays.stream(ColorMap.values())
            .map(map -> IntStream.range(0, 256)
                    .map(level -> blend(anchors(map), level))
                    .toArray())
            .toArray(int[][]::new);

    private static final int[] MODELS =
            IntStream.range(0, 256).map(Palette::spread).toArray();

    private Palette() {}

    /** The level of a component or a colour map's argument that is not NaN. */
    public static int level(float share) {
        return (int) (Math.min(Math.max(share, 0f), 1f) * 255f + 0.5f);
    }

    @SuppressWarnings("EnumOrdinal") // The table is built from values(), and is read for every cell of a frame.
    public static int mapped(ColorMap map, int level) {
        return MAPS[map.ordinal()][level];
    }

    /** The colour of a model that no visual matches; each id has another. */
    public static int ofModel(int id) {
        return MODELS[id];
    }

    /** Evenly spaced colours, between which a map runs straight. */
    private static int[] anchors(ColorMap map) {
        return switch (map) {
            case VIRIDIS ->
                new int[] {0x440256, 0x462c7a, 0x3b528a, 0x2c728e, 0x22908c, 0x2aae80, 0x5ec862, 0xacdc32, 0xfce626};
            case INFERNO ->
                new int[] {0x000004, 0x200c48, 0x56106c, 0x88226a, 0xba3654, 0xe25a34, 0xf88e0c, 0xf8ca34, 0xfcfea4};
            case COOLWARM ->
                new int[] {0x3c4cc0, 0x6282ea, 0x8cb0fe, 0xb8d0f8, 0xdcdcdc, 0xf4c4ac, 0xf49a7a, 0xde604c, 0xb40428};
            case GRAY -> new int[] {0x000000, 0xffffff};
        };
    }

    private static int blend(int[] anchors, int level) {
        double along = level / 255.0 * (anchors.length - 1);
        int segment = Math.min((int) along, anchors.length - 2);
        int rgb = 0;
        for (int shift = 0; shift < 24; shift += 8) {
            int from = (anchors[segment] >> shift) & 0xff;
            int to = (anchors[segment + 1] >> shift) & 0xff;
            rgb |= (int) Math.round(from + (to - from) * (along - segment)) << shift;
        }
        return rgb;
    }

    /** Hues a golden angle apart, at three brightnesses, so that neighbouring ids differ most. */
    private static int spread(int id) {
        double hue = 0.2 + id * GOLDEN_TURN;
        double brightness = 0.92 - 0.14 * (id / 5 % 3);
        int rgb = 0;
        for (int channel = 0; channel < 3; channel++) {
            double distance = Math.abs((hue + 1 - channel / 3.0) % 1 * 6 - 3);
            double pure = Math.min(Math.max(distance - 1, 0), 1);
            rgb = (rgb << 8) | level((float) (brightness * (0.35 + 0.65 * pure)));
        }
        return rgb;
    }
}
