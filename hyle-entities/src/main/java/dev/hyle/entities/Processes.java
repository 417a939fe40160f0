package dev.hyle.entities;

import static dev.hyle.entities.Members.NONE;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * All processes of a world. Once its ticks are uneven, resources are carried in the order in which they are made of
 * each other, and each process finishes its tick between its supplies and its products. So every network is still
 * solved once, and carries one tick's worth.
 */
final class Processes {
    private final List<ProcessRun> all;
    private final Pace pace;
    private final Members members;

    /** The processes that use what they make, each with the inlets that it fed itself when the plan was made. */
    private final Map<ProcessRun, List<Integer>> circular = new HashMap<>();

    /** For each resource, those that it is made of, directly or not, itself included. */
    private final Map<Resource<?>, Set<Resource<?>>> ingredients = new HashMap<>();

    /** The processes by the last of their supplies to be carried. */
    private final Map<Resource<?>, List<ProcessRun>> waiting = new HashMap<>();

    /** The processes that need nothing but what they make. */
    private final List<ProcessRun> selfSufficient = new ArrayList<>();

    /** In a loop, heat and gases go first, as they can be had from the surroundings. */
    private final Comparator<Resource<?>> order = Comparator.<Resource<?>>comparingInt(resource ->
                    ingredients.getOrDefault(resource, Set.of(resource)).size())
            .thenComparing(resource -> resource.kind == Resource.Kind.COMMODITY)
            .thenComparing(Resource.BY_NAME);

    private boolean planned;

    Processes(List<ProcessRun> all, Members members, Pace pace) {
        this.members = members;
        this.all = all;
        this.pace = pace;
    }

    void start() {
        if (!pace.isEven() && !planHolds()) {
            plan();
        }
        all.forEach(ProcessRun::start);
    }

    /** Has each resource carried, and finishes the processes that are waiting for it. */
    void supply(List<Account> accounts, Consumer<Resource<?>> carrier) {
        List<Resource<?>> resources = new ArrayList<>();
        accounts.forEach(account -> resources.add(account.resource));
        if (!planned) {
            resources.forEach(carrier);
            return;
        }
        resources.sort(order);
        selfSufficient.forEach(ProcessRun::finish);
        for (Resource<?> resource : resources) {
            carrier.accept(resource);
            waiting.getOrDefault(resource, List.of()).forEach(ProcessRun::finish);
        }
        members.clearStocks();
    }

    /** Whether a process can feed itself depends on its rates, which change without notice. */
    private boolean planHolds() {
        return planned
                && circular.entrySet().stream()
                        .allMatch(entry -> entry.getValue().equals(selfFed(entry.getKey())));
    }

    private static List<Integer> selfFed(ProcessRun process) {
        return Arrays.stream(process.inlets)
                .filter(inlet -> process.feeder(inlet) != NONE)
                .boxed()
                .toList();
    }

    private void plan() {
        findIngredients();
        waiting.clear();
        selfSufficient.clear();
        for (ProcessRun process : all) {
            Resource<?> last = null;
            for (int inlet : process.inlets) {
                if (process.feeder(inlet) == NONE
                        && (last == null || order.compare(members.resource(inlet), last) > 0)) {
                    last = members.resource(inlet);
                }
            }
            process.looped = false;
            for (int outlet : process.outlets) {
                // Heat and gas leave their outlets in later stages, so they are always in time.
                process.looped |= last != null
                        && members.resource(outlet).kind == Resource.Kind.COMMODITY
                        && order.compare(members.resource(outlet), last) <= 0;
            }
            (last == null ? selfSufficient : waiting.computeIfAbsent(last, unused -> new ArrayList<>())).add(process);
        }
        planned = true;
    }

    private void findIngredients() {
        ingredients.clear();
        for (ProcessRun process : all) {
            for (int outlet : process.outlets) {
                for (int inlet : process.inlets) {
                    if (members.resource(inlet).equals(members.resource(outlet))) {
                        circular.put(process, selfFed(process));
                    }
                    if (process.feeder(inlet) == NONE) {
                        ingredients
                                .computeIfAbsent(members.resource(outlet), made -> new HashSet<>(Set.of(made)))
                                .add(members.resource(inlet));
                    }
                }
            }
        }
        // Warshall's closure.
        ingredients.forEach((middle, its) -> ingredients.forEach((made, all) -> {
            if (!made.equals(middle) && all.contains(middle)) {
                all.addAll(its);
            }
        }));
    }
}
