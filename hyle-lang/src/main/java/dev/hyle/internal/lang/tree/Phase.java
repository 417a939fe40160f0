package dev.hyle.internal.lang.tree;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A phase.
 *
 * @param index its place in {@link CheckedProgram#phases()}
 * @param from where the turns of a sequential phase start, if it says
 * @param needs the outputs that its behaviors need
 */
public record Phase(
        int index,
        String name,
        int every,
        int repeat,
        Order order,
        @Nullable Heading from,
        List<Output> needs,
        List<Run> runs) {

    public enum Order {
        PLAIN,
        SHUFFLED,
        SEQUENTIAL
    }

    /** Whether a rule waits for the turn of its source. Any other is applied to all its sources in a row. */
    public boolean takesTurns(Rule rule) {
        return order == Order.SEQUENTIAL
                || (order == Order.SHUFFLED && !(rule instanceof Rule.Update || rule instanceof Rule.Stream));
    }

    /** {@code from -Y} is axis 1 with the lowest coordinate first. */
    public record Heading(int axis, boolean highestFirst) {}

    /**
     * A behavior, run on all the models that match.
     *
     * @param onGround whether the selector names a ground: {@code on} then matches everything, and changed positions
     *     are sources too
     * @param shared the {@code let}s at the top of the behavior; their sites are numbered through all of them
     */
    public record Run(String behavior, Selector on, boolean onGround, List<Expr> shared, List<Rule> rules) {}
}
