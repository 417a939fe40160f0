package dev.hyle.internal.engine.compiled;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.hyle.Hyle;
import dev.hyle.Jvm;
import dev.hyle.Simulation;
import dev.hyle.Tier;
import dev.hyle.Tuned;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

class HotLoopsTest {
    /** JDK 17 may box the one operation at which C2's budget of nodes runs out. Boxing each later blend takes far more. */
    private static final int ONE_OPERATION_BYTES = 600;

    /** This seed's stencil has eight blends so late in a loop that C2 inlines them in a later round. */
    @Test
    void aLongLoopAgreesOnceCompiledAndItsLateBlendsAreNotBoxed() throws Exception {
        assumeTrue(Tier.VECTOR.isAvailable());
        List<String> flags = List.of(Jvm.VECTORS, "-XX:+UseSerialGC", "-Xbatch");

        String output = Jvm.output(Jvm.command(flags, HotRun.class, "21", "1"));

        Matcher line = Pattern.compile("seed 21, STENCIL.*agrees, and allocates (\\d+)")
                .matcher(output);
        assertThat(line.find()).as(output).isTrue();
        assertThat(Integer.parseInt(line.group(1))).isLessThan(ONE_OPERATION_BYTES);
    }

    /** Draws, constants and loads are what C1 makes most code of. */
    public static final class Bulky {
        private Bulky() {}

        public static void main(String[] args) {
            String source = """
                    world { size [8, 64]; wrap X, Y; }
                    neighborhood Far { radius 3 Chebyshev; }
                    property Noisy { level: Float; }
                    model Cell: Noisy;
                    behavior Stir for Noisy {
                        update { set self.level = 0.01 * sum n in neighbors[Noisy] using Far { n.level * random() }; }
                    }
                    behavior Blur for Noisy {
                        update {
                            set self.level = sum n in neighbors[Noisy] using Far { n.level / float(99 + 7 * n.offset[X] + n.offset[Y]) };
                        }
                    }
                    behavior Flip for Noisy {
                        update when chance(1 / (1 + exp(-sum n in neighbors[Noisy] { n.level }))) { set self.level = 1.0; }
                    }
                    phase stir { run Stir on Cell; }
                    phase blur { run Blur on Cell; }
                    phase flip { run Flip on Cell; }
                    init { fill Cell when chance(0.9); }
                    """;
            try (Simulation sim = Tuned.builder(Hyle.compile(source), Tier.VECTOR, Forced.eager(256, path -> {}))
                    .threads(1)
                    .build()) {
                sim.step(2);
            }
        }
    }

    /** A loop that C1 cannot compile with profiling may never reach C2. */
    @Test
    void noLoopIsTooBulkyForC1() throws Exception {
        assumeTrue(Tier.VECTOR.isAvailable());
        List<String> flags = List.of(
                Jvm.VECTORS,
                "-XX:TieredStopAtLevel=3",
                "-XX:+PrintCompilation",
                "-XX:CompileCommand=BackgroundCompilation,*VectorLoop*::run,false",
                "-XX:CompileCommand=CompileThresholdScaling,*VectorLoop*::run,0.01");

        List<String> compiled = Jvm.output(Jvm.command(flags, Bulky.class))
                .lines()
                .filter(line -> line.contains("emit.VectorLoop"))
                .toList();

        assertThat(compiled).hasSizeGreaterThan(5).noneMatch(line -> line.contains("COMPILE SKIPPED"));
    }
}
