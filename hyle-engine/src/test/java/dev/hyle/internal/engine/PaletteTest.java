package dev.hyle.internal.engine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.hyle.internal.lang.tree.Visual;
import dev.hyle.internal.lang.tree.Visual.ColorMap;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PaletteTest {
    @Test
    void everyModelHasAColourOfItsOwn() {
        assertThat(IntStream.rangeClosed(1, 255).map(Palette::ofModel))
                .doesNotHaveDuplicates()
                .doesNotContain(Visual.FAILED_COLOR & 0xffffff);
    }

    @Test
    void aHexColourKeepsItsLevels() {
        for (int level = 0; level < 256; level++) {
            assertThat(Palette.level(level / 255f)).isEqualTo(level);
            assertThat(Palette.mapped(ColorMap.GRAY, level)).isEqualTo(level * 0x010101);
        }
    }

    @Test
    void sequentialMapsGrowBrighter() {
        for (ColorMap map : List.of(ColorMap.VIRIDIS, ColorMap.INFERNO)) {
            assertThat(IntStream.rangeClosed(0, 51)
                            .map(i -> Palette.mapped(map, 5 * i))
                            .map(rgb -> 2 * (rgb >> 16) + 7 * ((rgb >> 8) & 0xff) + (rgb & 0xff)))
                    .isSorted();
        }
    }
}
