package dev.hyle.entities;

import java.time.Duration;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A world's accounts, and the one place where systems call sources and sinks. */
final class Books {
    private final Map<String, Account> accounts = new HashMap<>();

    /** The behavior that a network is calling now, which therefore must not book the call as the host's. */
    @Nullable
    Object servedByNetwork;

    Account of(Resource<?> resource) {
        Account account = accounts.get(resource.name());
        if (account == null) {
            account = new Account(resource);
            accounts.put(resource.name(), account);
        } else if (!account.resource.equals(resource)) {
            throw clash(resource);
        }
        return account;
    }

    void enter(Resource<?> resource, Account.Entry entry, double amount) {
        if (amount != 0) {
            of(resource).enter(entry, amount);
        }
    }

    /** The resource's account, or an empty one that is not kept. */
    Account peek(Resource<?> resource) {
        return accounts.containsKey(resource.name()) ? of(resource) : new Account(resource);
    }

    private static IllegalArgumentException clash(Resource<?> resource) {
        return new IllegalArgumentException("this world already has a different resource named `" + resource + "`");
    }

    /** Opens the accounts that a behavior needs, so that a clash of names shows before anything has changed. */
    void admit(Behavior behavior) {
        if (behavior instanceof ResourceModule<?> module) {
            if (module instanceof Source<?> || module instanceof Sink<?> || module instanceof Holder<?>) {
                module.resource().requireSubstance();
            }
            of(module.resource());
        }
        behavior.contents((resource, amount) -> of(resource));
    }

    List<Account> accounts() {
        return accounts.values().stream()
                .sorted(Comparator.comparing(account -> account.resource.name()))
                .toList();
    }

    static <Q extends Quantity<Q>> double offer(Source<Q> source, Duration dt) {
        return checked(source.offer(dt).si(), "offer", source);
    }

    static <Q extends Quantity<Q>> double demand(Sink<Q> sink, Duration dt) {
        return checked(sink.demand(dt).si(), "demand", sink);
    }

    private static double checked(double si, String what, Object module) {
        return si >= 0 && si <= Double.MAX_VALUE ? si : Checks.amount(si, "the " + what + " of " + module);
    }

    <Q extends Quantity<Q>> void withdraw(Source<Q> source, double amount) {
        if (amount > 0) {
            servedByNetwork = source;
            try {
                source.withdraw(source.resource().amount(amount));
            } finally {
                servedByNetwork = null;
            }
            if (!(source instanceof Holder<?>)) {
                of(source.resource()).enter(Account.Entry.PRODUCED, amount);
            }
        }
    }

    <Q extends Quantity<Q>> void deliver(Sink<Q> sink, double amount) {
        if (amount > 0) {
            servedByNetwork = sink;
            try {
                sink.deliver(sink.resource().amount(amount));
            } finally {
                servedByNetwork = null;
            }
            if (!(sink instanceof Holder<?>)) {
                of(sink.resource()).enter(Account.Entry.CONSUMED, amount);
            }
        }
    }
}
