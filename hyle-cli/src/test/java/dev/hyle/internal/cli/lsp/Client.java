package dev.hyle.internal.cli.lsp;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.eclipse.lsp4j.ClientCapabilities;
import org.eclipse.lsp4j.CompletionItem;
import org.eclipse.lsp4j.CompletionParams;
import org.eclipse.lsp4j.Diagnostic;
import org.eclipse.lsp4j.DidChangeTextDocumentParams;
import org.eclipse.lsp4j.DidCloseTextDocumentParams;
import org.eclipse.lsp4j.DidOpenTextDocumentParams;
import org.eclipse.lsp4j.DocumentSymbolParams;
import org.eclipse.lsp4j.InitializeParams;
import org.eclipse.lsp4j.InitializedParams;
import org.eclipse.lsp4j.MessageActionItem;
import org.eclipse.lsp4j.MessageParams;
import org.eclipse.lsp4j.Position;
import org.eclipse.lsp4j.PublishDiagnosticsParams;
import org.eclipse.lsp4j.Range;
import org.eclipse.lsp4j.Registration;
import org.eclipse.lsp4j.RegistrationParams;
import org.eclipse.lsp4j.ServerCapabilities;
import org.eclipse.lsp4j.ShowMessageRequestParams;
import org.eclipse.lsp4j.TextDocumentContentChangeEvent;
import org.eclipse.lsp4j.TextDocumentIdentifier;
import org.eclipse.lsp4j.TextDocumentItem;
import org.eclipse.lsp4j.VersionedTextDocumentIdentifier;
import org.eclipse.lsp4j.WorkspaceFolder;
import org.eclipse.lsp4j.jsonrpc.Launcher;
import org.eclipse.lsp4j.jsonrpc.json.MessageJsonHandler;
import org.eclipse.lsp4j.launch.LSPLauncher;
import org.eclipse.lsp4j.services.LanguageClient;
import org.eclipse.lsp4j.services.LanguageServer;
import org.eclipse.lsp4j.services.TextDocumentService;

/** An editor that speaks the protocol over a pair of streams, and keeps its own copy of each document. */
final class Client implements LanguageClient, AutoCloseable {
    static final String MODERN = """
            {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}},
             "textDocument": {
               "hover": {"contentFormat": ["markdown"]},
               "completion": {"completionItem": {"documentationFormat": ["markdown"]}},
               "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
               "rename": {"prepareSupport": true}}}
            """;

    final List<MessageParams> messages = new CopyOnWriteArrayList<>();
    final List<Registration> registrations = new CopyOnWriteArrayList<>();
    final LanguageServer server;
    final TextDocumentService documents;
    final ServerCapabilities capabilities;

    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, PublishDiagnosticsParams> published = new ConcurrentHashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<String, Integer> versions = new HashMap<>();
    private final OutputStream out;
    private int version;

    /** {@code folder} is the workspace, or null for none. */
    Client(InputStream in, OutputStream out, Path folder, String abilities) {
        this.out = out;
        Launcher<LanguageServer> launcher =
                LSPLauncher.createClientLauncher(this, new BufferedInputStream(in), out, threads, null);
        var unused = launcher.startListening();
        server = launcher.getRemoteProxy();
        documents = server.getTextDocumentService();
        InitializeParams params = new InitializeParams();
        params.setCapabilities(
                new MessageJsonHandler(Map.of()).getGson().fromJson(abilities, ClientCapabilities.class));
        params.setWorkspaceFolders(
                folder == null
                        ? null
                        : List.of(new WorkspaceFolder(folder.toUri().toString(), "worlds")));
        capabilities = server.initialize(params).join().getCapabilities();
        server.initialized(new InitializedParams());
    }

    /** With a server in this JVM. */
    static Client start(Path folder, String abilities) throws IOException {
        Pipe up = Pipe.open();
        Pipe down = Pipe.open();
        new Thread(() -> {
                    try (OutputStream replies = Channels.newOutputStream(down.sink())) {
                        Server.serve(new BufferedInputStream(Channels.newInputStream(up.source())), replies);
                    } catch (IOException | InterruptedException e) {
                        throw new IllegalStateException(e);
                    }
                })
                .start();
        return new Client(
                Channels.newInputStream(down.source()), Channels.newOutputStream(up.sink()), folder, abilities);
    }

    String open(Path file) throws IOException {
        return open(file.toUri().toString(), Files.readString(file));
    }

    String open(String uri, String text) {
        texts.put(uri, text);
        versions.put(uri, ++version);
        documents.didOpen(new DidOpenTextDocumentParams(new TextDocumentItem(uri, "hyle", version, text)));
        return uri;
    }

    void close(String uri) {
        texts.remove(uri);
        documents.didClose(new DidCloseTextDocumentParams(new TextDocumentIdentifier(uri)));
    }

    String text(String uri) {
        return texts.get(uri);
    }

    /** Replaces the first occurrence of a text. */
    void replace(String uri, String old, String text) {
        int start = text(uri).indexOf(old);
        require(start >= 0, "no such text: " + old);
        edit(uri, start, start + old.length(), text);
    }

    void edit(String uri, int start, int end, String text) {
        String old = text(uri);
        texts.put(uri, old.substring(0, start) + text + old.substring(end));
        versions.put(uri, ++version);
        documents.didChange(new DidChangeTextDocumentParams(
                new VersionedTextDocumentIdentifier(uri, version),
                List.of(new TextDocumentContentChangeEvent(
                        new Range(position(old, start), position(old, end)), text))));
    }

    /** The place of the {@code ‸} in a piece of a document. */
    Position at(String uri, String piece) {
        int start = text(uri).indexOf(piece.replace("‸", ""));
        require(start >= 0, "no such text: " + piece);
        return position(text(uri), start + piece.indexOf('‸'));
    }

    static Position position(String text, int index) {
        int line = 0;
        int start = 0;
        for (int end = text.indexOf('\n'); end >= 0 && end < index; end = text.indexOf('\n', end + 1)) {
            line++;
            start = end + 1;
        }
        return new Position(line, index - start);
    }

    List<CompletionItem> complete(String uri, Position position) {
        return documents
                .completion(new CompletionParams(new TextDocumentIdentifier(uri), position))
                .join()
                .getLeft();
    }

    /** Those of an open document, once the server has checked every edit so far, in any document. */
    List<Diagnostic> diagnostics(String uri) {
        if (versions.get(uri) != version) {
            texts.keySet().forEach(this::awaitPresentVersion);
            // The server answers a request only when it has sent all the diagnostics of the check that is under way.
            documents
                    .documentSymbol(new DocumentSymbolParams(new TextDocumentIdentifier(uri)))
                    .join();
        }
        return awaitPresentVersion(uri);
    }

    /** Waits until a file has so many diagnostics. */
    List<Diagnostic> diagnostics(String uri, int count) {
        return await(uri, latest -> latest.getDiagnostics().size() == count);
    }

    private List<Diagnostic> awaitPresentVersion(String uri) {
        return await(uri, latest -> versions.get(uri).equals(latest.getVersion()));
    }

    private synchronized List<Diagnostic> await(String uri, Predicate<PublishDiagnosticsParams> wanted) {
        while (!published.containsKey(uri) || !wanted.test(published.get(uri))) {
            require(messages.isEmpty(), messages);
            try {
                wait();
            } catch (InterruptedException e) {
                throw new AssertionError("the last diagnostics were " + published.get(uri), e);
            }
        }
        return published.get(uri).getDiagnostics();
    }

    @Override
    public synchronized void publishDiagnostics(PublishDiagnosticsParams diagnostics) {
        published.put(diagnostics.getUri(), diagnostics);
        notifyAll();
    }

    @Override
    public CompletableFuture<Void> registerCapability(RegistrationParams params) {
        registrations.addAll(params.getRegistrations());
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public synchronized void logMessage(MessageParams message) {
        messages.add(message);
        notifyAll();
    }

    @Override
    public void showMessage(MessageParams message) {
        logMessage(message);
    }

    @Override
    public CompletableFuture<MessageActionItem> showMessageRequest(ShowMessageRequestParams request) {
        throw new UnsupportedOperationException();
    }

    @Override
    public void telemetryEvent(Object event) {
        throw new UnsupportedOperationException();
    }

    /** Ends the session as an editor does, and fails if the server has reported a fault. */
    @Override
    public void close() throws IOException {
        server.shutdown().join();
        server.exit();
        out.close();
        threads.shutdown();
        require(messages.isEmpty(), messages);
    }

    /** {@link Latency} runs without the test libraries. */
    private static void require(boolean holds, Object otherwise) {
        if (!holds) {
            throw new AssertionError(otherwise);
        }
    }
}
