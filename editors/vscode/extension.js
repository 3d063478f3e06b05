// Starts `philog lsp`, and shows the rows of goals. All else is the protocol's.
"use strict";

const vscode = require("vscode");
const { ExecuteCommandRequest, LanguageClient, LSPErrorCodes } = require("vscode-languageclient/node");

/** @type {LanguageClient | undefined} */
let client;

/** Restarts follow one another, or two servers could run. */
let restarted = Promise.resolve();

/** @param {vscode.ExtensionContext} context */
function activate(context) {
  const log = vscode.window.createOutputChannel("philog server");
  const rows = vscode.window.createOutputChannel("philog rows");
  const files = vscode.workspace.createFileSystemWatcher("**/*.{dl,project,ll,bc}");
  const restart = () => (restarted = restarted.then(deactivate).then(() => start(log, rows, files)));
  context.subscriptions.push(
    log,
    rows,
    files,
    vscode.commands.registerCommand("philog.restart", restart),
    vscode.commands.registerCommand("philog.chooseModule", chooseModule),
    vscode.commands.registerCommand("philog.runGoalAtCursor", () => runGoalAtCursor(rows)),
    vscode.workspace.onDidChangeConfiguration((change) => change.affectsConfiguration("philog") && restart()),
  );
  return restart();
}

async function deactivate() {
  // A server that never started cannot be stopped.
  await client?.dispose().catch(() => {});
  client = undefined;
}

async function start(log, rows, files) {
  const settings = vscode.workspace.getConfiguration("philog");
  const command = settings.get("path");
  const module = settings.get("module");
  client = new LanguageClient(
    "philog",
    { command, args: ["lsp", ...settings.get("arguments"), ...(module ? [module] : [])] },
    {
      documentSelector: ["file", "untitled"].map((scheme) => ({ scheme, language: "datalog" })),
      outputChannel: log,
      initializationOptions: { showsAnswers: true },
      synchronize: { fileEvents: files },
      middleware: { executeCommand: (_, args) => runGoal(rows, args) },
    },
  );
  await client.start().catch(() => {
    vscode.window.showErrorMessage(`Cannot start "${command} lsp". Check the settings philog.path and philog.arguments.`);
  });
}

async function chooseModule() {
  const filters = { "IR, C or C++": ["ll", "bc", "c", "cc", "cpp", "json"] };
  const chosen = await vscode.window.showOpenDialog({ filters });
  if (chosen) {
    const isGlobal = !vscode.workspace.workspaceFolders;
    await vscode.workspace.getConfiguration("philog").update("module", chosen[0].fsPath, isGlobal);
  }
}

function runGoalAtCursor(rows) {
  const editor = vscode.window.activeTextEditor;
  if (editor && client) {
    const convert = client.code2ProtocolConverter;
    return runGoal(rows, [convert.asUri(editor.document.uri), convert.asRange(editor.selection)]);
  }
}

function runGoal(rows, args) {
  const progress = { location: vscode.ProgressLocation.Notification, title: "Running the goal", cancellable: true };
  return vscode.window.withProgress(progress, async (_, cancellation) => {
    try {
      const request = { command: "philog.runGoal", arguments: args };
      const answer = await client.sendRequest(ExecuteCommandRequest.type, request, cancellation);
      rows.replace(`${answer.goal}\n\n${answer.table}`);
    } catch (failure) {
      if (failure.code === LSPErrorCodes.RequestCancelled) {
        return;
      }
      rows.replace(`${failure.message}\n`);
    }
    rows.show(true);
  });
}

module.exports = { activate, deactivate };
