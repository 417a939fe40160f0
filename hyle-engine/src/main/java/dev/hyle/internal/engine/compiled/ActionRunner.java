package dev.hyle.internal.engine.compiled;

import dev.hyle.internal.codegen.graph.Layout;
import dev.hyle.internal.codegen.plan.OrderedPass.Action;
import dev.hyle.internal.codegen.plan.OrderedPass.Point;
import dev.hyle.internal.lang.math.Site;
import dev.hyle.internal.lang.tree.Block;
import dev.hyle.internal.lang.tree.Model;
import dev.hyle.internal.lang.tree.Offset;
import dev.hyle.internal.lang.tree.Rule;
import dev.hyle.internal.lang.tree.Selector;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Performs one rule of an ordered pass for one source at a time. */
final class ActionRunner {
    private enum Outcome {
        DECLINED,
        DONE,
        FAILED
    }

    private final Action action;
    private final Rule rule;
    private final Occupants occupants;
    private final Spot destination;
    private final Rule.Pick pick;

    /** What the rule is, in the terms that each turn asks. */
    private final boolean reaches;

    private final boolean moves;
    private final boolean swaps;

    /** The model that it leaves at its target. */
    private final int leaves;

    private final @Nullable PointRunner guard;
    private final @Nullable PointRunner block;
    private final @Nullable PointRunner targetBlock;

    /** The destinations that can be another position in the world: their grid offsets, and their places in the rule's list. */
    private final Offset[] offsets;

    private final int[] places;

    /** By the id in {@code new}. */
    private final boolean[] eligible;

    private final boolean needsUnchanged;

    /** For {@code pick random}: each destination's site, key, and rank for the current source. */
    private final Site[] sites;

    private final long[] keys;
    private final long[] ranks;

    ActionRunner(Worker worker, Occupants occupants, int phase, Action action) {
        this.action = action;
        this.occupants = occupants;
        rule = action.rule();
        Layout layout = worker.build.blueprint.layout();
        destination = new Spot(layout);
        Rule.Reach reach = Action.reachOf(rule);
        List<Offset> all = reach == null ? List.of() : reach.offsets();
        pick = reach == null ? Rule.Pick.FIRST : reach.pick();
        reaches = reach != null;
        moves = rule instanceof Rule.Move;
        swaps = rule instanceof Rule.Move move && move.swap();
        leaves = rule instanceof Rule.Expand expand
                ? expand.with().id()
                : rule instanceof Rule.Transform transform
                        ? transform.into().id()
                        : moves ? action.model() : Model.EMPTY;
        places = IntStream.range(0, all.size())
                .filter(k -> layout.toGrid(all.get(k)) != null && !Offset.ZERO.equals(layout.toGrid(all.get(k))))
                .toArray();
        offsets = IntStream.of(places).mapToObj(k -> layout.toGrid(all.get(k))).toArray(Offset[]::new);
        sites = IntStream.of(places)
                .mapToObj(k -> Site.pick(phase, action.run(), action.index(), k))
                .toArray(Site[]::new);
        keys = new long[places.length];
        ranks = new long[places.length];
        boolean always = action.guard().values().get(0).isConstant(1)
                && action.guard().fault().isConstant(0);
        guard = always ? null : new PointRunner(worker, action.guard(), all);
        block = runner(worker, action.block(), all);
        targetBlock = runner(worker, action.targetBlock(), all);

        Selector victim = rule instanceof Rule.Move move
                ? move.victim()
                : rule instanceof Rule.Expand expand ? expand.victim() : null;
        boolean anything = rule instanceof Rule.Expand expand && expand.replace();
        needsUnchanged = victim != null;
        eligible = new boolean[worker.build.blueprint.program().models().size() + 1];
        for (int id = 0; id < eligible.length; id++) {
            eligible[id] = victim != null ? victim.matches(id) : anything || id == Model.EMPTY;
        }
    }

    private static @Nullable PointRunner runner(Worker worker, Point point, List<Offset> destinations) {
        return point.values().isEmpty() && point.fault().isConstant(0)
                ? null
                : new PointRunner(worker, point, destinations);
    }

    /** Whether a source that this same rule has replaced still performs it. */
    boolean outlivesReplacement() {
        return reaches && !moves;
    }

    void prepare(Clock clock) {
        for (int i = 0; i < keys.length && pick == Rule.Pick.RANDOM; i++) {
            keys[i] = clock.key(sites[i]);
        }
    }

    /** Tells whether every check held. */
    boolean perform(Clock clock, Spot source) {
        if (!reaches) {
            return attempt(clock, source, 0, source) != Outcome.FAILED;
        }
        if (pick == Rule.Pick.RANDOM) {
            return performInRandomOrder(clock, source);
        }
        for (int i = 0; i < offsets.length; i++) {
            Outcome outcome = admits(source, i) ? attempt(clock, source, places[i], destination) : Outcome.DECLINED;
            if (outcome == Outcome.FAILED) {
                return false;
            } else if (outcome == Outcome.DONE && (pick == Rule.Pick.FIRST || moves)) {
                break;
            }
        }
        return true;
    }

    /** Nothing changes before the first success, so only the destinations that are eligible now need a rank. */
    private boolean performInRandomOrder(Clock clock, Spot source) {
        int count = 0;
        for (int i = 0; i < offsets.length; i++) {
            if (admits(source, i)) {
                ranks[count++] = (Integer.toUnsignedLong(source.hash(keys[i])) << Short.SIZE) | i;
            }
        }
        for (; count > 0; count--) {
            int least = 0;
            for (int i = 1; i < count; i++) {
                least = ranks[i] < ranks[least] ? i : least;
            }
            int chosen = (int) (ranks[least] & 0xffff);
            ranks[least] = ranks[count - 1];
            destination.moveTo(source, offsets[chosen]);
            Outcome outcome = attempt(clock, source, places[chosen], destination);
            if (outcome != Outcome.DECLINED) {
                return outcome == Outcome.DONE;
            }
        }
        return true;
    }

    /** Moves {@link #destination} to the i-th one, and tells whether it is eligible. */
    private boolean admits(Spot source, int i) {
        return destination.moveTo(source, offsets[i])
                && eligible[occupants.id(destination)]
                && !(needsUnchanged && occupants.changed(destination));
    }

    private Outcome attempt(Clock clock, Spot source, int k, Spot target) {
        if (guard != null) {
            if (!guard.run(clock, source, k, target)) {
                return Outcome.FAILED;
            } else if (guard.result(0) == 0) {
                return Outcome.DECLINED;
            }
        }
        boolean replaced = outlivesReplacement() && occupants.changed(source);
        PointRunner values = replaced ? targetBlock : block;
        if (values != null && !values.run(clock, source, k, target)) {
            return Outcome.FAILED;
        }
        if (moves) {
            occupants.move(leaves, source, target, swaps);
        } else {
            occupants.construct(target, leaves);
        }
        if (values != null) {
            store((replaced ? action.targetBlock() : action.block()).sets(), values, source, target);
        }
        return Outcome.DONE;
    }

    private void store(List<Block.Assignment> sets, PointRunner values, Spot source, Spot target) {
        for (int i = 0; i < sets.size(); i++) {
            boolean atTarget = sets.get(i).target() || moves;
            occupants.set(atTarget ? target : source, sets.get(i).field(), values.result(i));
        }
    }
}
