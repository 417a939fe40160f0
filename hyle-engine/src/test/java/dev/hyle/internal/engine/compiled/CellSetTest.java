package dev.hyle.internal.engine.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.BitSet;
import java.util.SplittableRandom;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellSetTest {
    @ParameterizedTest
    @ValueSource(ints = {1, 2, 63, 64, 65, 128, 333})
    void aShiftedSetHasTheCellsThatStayInTheSlice(int area) {
        SplittableRandom random = new SplittableRandom(area);
        for (int by = -area; by <= area; by++) {
            CellSet cells = new CellSet(area);
            BitSet expected = new BitSet();
            for (int run = 0; run < 3; run++) {
                int from = random.nextInt(area);
                int to = Math.min(area, from + 1 + random.nextInt(70));
                cells.add(from, to);
                expected.set(Math.max(0, Math.min(area, from + by)), Math.max(0, Math.min(area, to + by)));
            }
            CellSet shifted = new CellSet(area);
            shifted.add(cells, by);

            BitSet actual = new BitSet();
            for (int at = shifted.next(0, area); at < area; at = shifted.next(at, area)) {
                int end = shifted.nextOther(at, area);
                actual.set(at, end);
                at = end;
            }
            assertThat(actual).as("by %d", by).isEqualTo(expected);
        }
    }
}
