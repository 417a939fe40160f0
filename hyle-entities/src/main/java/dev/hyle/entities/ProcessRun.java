package dev.hyle.entities;

import static dev.hyle.entities.Members.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;

/**
 * One process at work. It starts a tick on what its inlets have in stock. If the tick is longer than they were stocked
 * for, they ask the networks for the rest too, and it finishes the tick once that has come.
 */
final class ProcessRun {
    private static final Comparator<ProcessMember<?>> BY_PROCESS = Comparator.comparing(ProcessMember::process);
    private static final int[] NO_ROWS = {};

    // Rows of its world's members, disabled ones too. A process with inlets or outlets alone has just one array.
    final int[] inlets;
    final int[] outlets;
    private final int[] rows;

    private final World world;

    /** Whether a loop of processes has its product carried before its supplies, so that it cannot finish in time. */
    boolean looped;

    /** The seconds of the tick in hand that are still to be worked. */
    private double owed;

    /** The level that its outlets have room for. */
    private double ceiling;

    private ProcessRun(World world, List<ProcessMember<?>> members, int start, int end) {
        this.world = world;
        rows = new int[end - start];
        for (int i = start; i < end; i++) {
            rows[i - start] = members.get(i).row;
        }
        inlets = select(true);
        outlets = select(false);
    }

    private int[] select(boolean isInlet) {
        int count = 0;
        for (int row : rows) {
            count += world.members.isInlet(row) == isInlet ? 1 : 0;
        }
        if (count == 0 || count == rows.length) {
            return count == 0 ? NO_ROWS : rows;
        }
        return Arrays.stream(rows)
                .filter(row -> world.members.isInlet(row) == isInlet)
                .toArray();
    }

    /**
     * What adds an entity's processes to a list, in name order. It leaves no garbage between them, so that a tick finds
     * them close together in memory.
     */
    static BiConsumer<Entity, List<ProcessRun>> collector(World world) {
        List<ProcessMember<?>> members = new ArrayList<>();
        return (entity, found) -> {
            for (Behavior behavior : entity.behaviors) {
                if (behavior instanceof ProcessMember<?> member) {
                    members.add(member);
                }
            }
            members.sort(BY_PROCESS);
            for (int start = 0, end = 0; start < members.size(); start = end) {
                while (end < members.size() && BY_PROCESS.compare(members.get(end), members.get(start)) == 0) {
                    end++;
                }
                found.add(new ProcessRun(world, members, start, end));
            }
            members.clear();
        };
    }

    /** The outlet of its own that makes more of an inlet's commodity than the whole process uses, or {@code NONE}. */
    int feeder(int inlet) {
        Members members = world.members;
        Resource<?> resource = members.resource(inlet);
        for (int outlet : outlets) {
            if (members.resource(outlet).equals(resource) && resource.kind == Resource.Kind.COMMODITY) {
                double used = 0;
                for (int other : inlets) {
                    used += members.resource(other).equals(resource) ? members.rate(other) : 0;
                }
                if (members.rate(outlet) > used) {
                    return outlet;
                }
            }
        }
        return NONE;
    }

    /** Works as much of a tick as the inlets were stocked for. */
    void start() {
        Members members = world.members;
        Pace pace = world.pace;
        double seconds = pace.seconds;
        double stocked = inlets.length > 0 ? Math.min(seconds, looped ? pace.longestBefore : pace.shortest) : seconds;
        double room = 1;
        double level = 1;
        for (int row : rows) {
            if (!members.isEnabled(row)) {
                room = 0;
            } else if (members.isInlet(row)) {
                level = Math.min(level, members.allows(row, stocked));
            } else {
                room = Math.min(room, members.allows(row, seconds));
            }
        }
        level = Math.min(level, room);
        for (int row : rows) {
            members.setLevel(row, level);
            members.work(row, level, stocked, world.books);
        }
        if (!pace.isEven()) {
            owed = seconds - stocked;
            ceiling = room;
            for (int inlet : inlets) {
                members.setStock(inlet, feeder(inlet) == NONE ? kept() + owed * ceiling : kept());
            }
        }
    }

    /** The seconds of stock to keep after the tick. */
    private double kept() {
        return looped ? world.pace.longest : world.pace.shortest;
    }

    /** Works the rest of the tick. What is scarce is spread over that and the stock, so that the level is steady. */
    void finish() {
        if (owed == 0) {
            return;
        }
        Members members = world.members;
        double before = members.level(rows[0]);
        double level = ceiling;
        for (int inlet : inlets) {
            if (feeder(inlet) != NONE) {
                level = Math.min(level, before);
            } else if (members.allows(inlet, members.stock(inlet)) < 1) {
                level = Math.min(level, members.allows(inlet, kept() + owed));
            }
        }
        for (int outlet : outlets) {
            members.work(outlet, level, owed, world.books);
        }
        for (int inlet : inlets) {
            use(inlet, level);
        }
        double mean = level == before ? level : before + (level - before) * (owed / world.pace.seconds);
        for (int row : rows) {
            members.setLevel(row, mean);
        }
        owed = 0;
    }

    private void use(int inlet, double level) {
        Members members = world.members;
        int feeder = feeder(inlet);
        int holder = feeder == NONE ? inlet : feeder;
        double rate = members.rate(inlet);
        double held = members.buffer(holder);
        // A full stock must stay full, although the rounding of a long tick is large beside a short one.
        boolean full = feeder == NONE && members.allows(inlet, members.stock(inlet)) == 1;
        double left = Math.max(full ? Math.min(rate * kept(), held) : 0, held - level * (rate * owed));
        world.books.enter(members.resource(inlet), Account.Entry.CONSUMED, held - left);
        members.setBuffer(holder, left);
        members.setStock(inlet, kept());
    }
}
