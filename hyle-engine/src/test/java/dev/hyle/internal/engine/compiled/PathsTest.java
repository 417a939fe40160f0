package dev.hyle.internal.engine.compiled;

import static dev.hyle.internal.engine.compiled.SparsePassesTest.taken;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hyle.Hyle;
import dev.hyle.Program;
import dev.hyle.Simulation;
import dev.hyle.SimulationBuilder;
import dev.hyle.Tier;
import dev.hyle.Tuned;
import dev.hyle.internal.engine.dense.DenseProgram;
import dev.hyle.internal.engine.dense.Programs;
import dev.hyle.internal.engine.dense.Tunings;
import dev.hyle.internal.engine.dense.Twin;
import dev.hyle.internal.engine.tuning.Shortcut;
import dev.hyle.internal.engine.tuning.Threshold;
import dev.hyle.internal.engine.tuning.Tuning;
import dev.hyle.internal.lang.tree.CheckedProgram;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Phases change between the sparse and the dense path in the middle of a run, and no result changes. */
class PathsTest {
    private static final Tuning FICKLE = Forced.fickle(Tunings.eager(0));

    @Test
    void theStateMovesToTheSlicesAndBack() {
        for (String source : List.of(Programs.HEAT, Programs.LIFE, Programs.BLOB, Programs.LATTICE, Programs.PUDDLES)) {
            assertThat(taken(source, FICKLE, 2, 30)).contains(Shortcut.MOVED_TO_SLICES, Shortcut.MOVED_TO_GRID);
        }
    }

    @Test
    void aFieldThatIsTheSameAlongTheStackKeepsOneSlice() {
        String source = """
                world { size [12, 9, 10]; wrap X; }
                property Rod { heat: Float; source: Float; }
                model Metal: Rod;
                behavior Warm for Rod {
                    update { set self.heat = self.source + 0.1 * random() * sum n in neighbors[Rod] { n.heat }; }
                }
                phase warm { run Warm on Metal; }
                init { fill Metal { set target.source = float(position[Y] + position[X] / 5); } }
                """;

        assertThat(taken(source, Forced.dense(Tunings.eager(0)), 2, 8)).contains(Shortcut.REPEATED_SLICE);
    }

    @Test
    void oneDensePhaseRunsBesideASparseOneAndIsProbed() {
        String source = Programs.SAND + """
                behavior Wear for Grain { update { set self.falls = (self.falls + count(neighbors[Sand])) % 50; } }
                phase wear { run Wear on Sand; }
                """;

        assertThat(taken(source, FICKLE, 2, 30))
                .contains(Shortcut.DENSE_PHASE, Shortcut.PROBED)
                .doesNotContain(Shortcut.MOVED_TO_SLICES);
    }

    @Test
    void aBehaviorThatIsRunOnManyModelsIsPricedOnceUnlessItDraws() {
        assertThat(operations("step()", 60)).isEqualTo(operations("step()", 1) + 59);
        assertThat(operations("random(9)", 60)).isEqualTo(60 * operations("random(9)", 1));
    }

    private static long operations(String term, int models) {
        StringBuilder source = new StringBuilder("world { size [40, 64]; } property Tally { total: Int; }");
        StringBuilder runs = new StringBuilder();
        source.append("behavior Add for Tally { update { set self.total = (3 * self.total + " + term + ") & 255; } }");
        for (int i = 0; i < models; i++) {
            source.append("model M%d: Tally;".formatted(i));
            runs.append("run Add on M%d;".formatted(i));
        }
        CheckedProgram program = Twin.compile(source + "phase add { " + runs + " }");
        return DenseProgram.operations(program, program.phases().get(0));
    }

    @Test
    void aShortRunOfASmallWorldLowersNothingForTheDensePath() {
        assertThat(taken(Programs.HEAT, Tuning.DEFAULT, 1, 30))
                .doesNotContain(Shortcut.DENSE_PHASE, Shortcut.MOVED_TO_SLICES);
    }

    /** The executor runs a task at once, so that warm-up is over when the world is built. */
    @Test
    void aLargeWorldIsWarmedWhileItIsFilled() {
        assumeTrue(Tier.VECTOR.whyUnavailable().isEmpty());
        Set<Shortcut> taken = ConcurrentHashMap.newKeySet();
        Tuning tuning = Forced.dense(Tuning.DEFAULT)
                .with(Threshold.FORESEEN_BYTES, 0)
                .with(Threshold.WARM_NANOS_AT_FIRST, 0)
                .with(Threshold.WARM_NANOS_PER_LOOP, 0)
                .with(Threshold.WARM_NANOS_PER_INSTRUCTION, 0)
                .observedBy(taken::add);
        Program program = Hyle.compile(Programs.HEAT);
        Supplier<SimulationBuilder> builder =
                () -> Tuned.builder(program, null, tuning).executor(Runnable::run);
        builder.get().build().close();
        assertThat(taken).contains(Shortcut.WARMED_UP).doesNotContain(Shortcut.MOVED_TO_SLICES);
        try (Simulation warmed = builder.get().build();
                Simulation plain = program.simulation().tier(Tier.INTERPRETER).build()) {
            warmed.step(20);
            plain.step(20);
            float[][] heat = new float[2][6 * 37];
            warmed.floatField("heat").copyTo(heat[0]);
            plain.floatField("heat").copyTo(heat[1]);
            assertThat(heat[0]).isEqualTo(heat[1]);
        }
        assertThat(taken).contains(Shortcut.MOVED_TO_SLICES);
    }

    /** The one slice has other models in its first and last rows, so a dense pass could skip none of it. */
    @Test
    void aHeavyPhaseOnAFewCellsStaysSparseAndKeepsTheStateInTheGrid() {
        String terms = IntStream.range(0, 30)
                .mapToObj(k -> "exp(-self.heat * " + k + ".5)")
                .collect(Collectors.joining(" + "));
        String source = Programs.HEAT
                        .replace("[6, 37]", "[100, 37]")
                        .replace("0.5 * self.heat", "0.4 * self.heat + 0.01 * random() * random() * random()")
                + """
model End: Warm;
behavior Hold for Warm { update { set self.heat = 0.01 * (%s); } }
phase hold { run Hold on End; }
init { fill End when position[X] == 0 || position[X] == 99; }
""".formatted(terms);
        assertThat(taken(
                        source,
                        Tunings.usual(256).with(Threshold.LOWERING_NANOS, 0).with(Threshold.REVIEW_NANOS, 0),
                        1,
                        8))
                .contains(Shortcut.DENSE_PHASE)
                .doesNotContain(Shortcut.MOVED_TO_SLICES);
    }

    /** Forty models with a rule each, which lie where an expression of the position says. */
    private static Set<Shortcut> takenByManyModels(String model) {
        String models = IntStream.range(0, 40)
                .mapToObj(m ->
                        """
                        model M%1$d: Held;
                        behavior B%1$d for Held { update { set self.v = %2$s; } }
                        init { fill M%1$d when %3$s == %1$d { set target.v = random(); } }
                        """.formatted(m, "abs(".repeat(12) + "self.v" + (" * 1.9 - 0.5" + m + ")").repeat(12), model))
                .collect(Collectors.joining());
        String runs = IntStream.range(0, 40)
                .mapToObj(m -> "run B%1$d on M%1$d;".formatted(m))
                .collect(Collectors.joining(" "));
        return taken(
                "world { size [40, 256]; }\nproperty Held { v: Float; }\n" + models + "phase all { " + runs + " }",
                Tunings.usual(256).with(Threshold.LOWERING_NANOS, 0).with(Threshold.REVIEW_NANOS, 0),
                1,
                8);
    }

    @Test
    void manyModelsGoDenseOnlyWhereEachHasSlicesToItself() {
        assertThat(takenByManyModels("position[X]")).contains(Shortcut.MOVED_TO_SLICES);
        assertThat(takenByManyModels("position[Y] % 40"))
                .doesNotContain(Shortcut.MOVED_TO_SLICES, Shortcut.DENSE_PHASE);
    }
}
