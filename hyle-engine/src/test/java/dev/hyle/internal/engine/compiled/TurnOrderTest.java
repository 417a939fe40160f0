package dev.hyle.internal.engine.compiled;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Comparator;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TurnOrderTest {
    /** The hashes differ in few bits, high and low, so that both leading digits and whole hashes tie. */
    @ParameterizedTest
    @ValueSource(ints = {0, 1, 256, 257, 20_000})
    void turnsGoByUnsignedHashAndThenByPosition(int count) {
        int[] hashes = new SplittableRandom(count)
                .ints(count)
                .map(hash -> hash & 0xf0f0_0403)
                .toArray();
        TurnOrder order = new TurnOrder();
        for (int position = 0; position < count; position++) {
            order.add(hashes[position], position);
        }

        order.sort();

        assertThat(IntStream.range(0, count).map(order::position).boxed().toList())
                .isEqualTo(IntStream.range(0, count)
                        .boxed()
                        .sorted(Comparator.comparingLong(position -> Integer.toUnsignedLong(hashes[position])))
                        .toList());
    }
}
