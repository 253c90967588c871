// Runs a program repeatedly in one process, each time in a new realm: see exec/in_process_server.rs.
//
//     node --experimental-vm-modules server.cjs PROGRAM
'use strict';
const { Console } = require('node:console');
const { EventEmitter } = require('node:events');
const fs = require('node:fs');
const net = require('node:net');
const path = require('node:path');
const { Writable } = require('node:stream');
const { pathToFileURL } = require('node:url');
const { inspect } = require('node:util');
const vm = require('node:vm');
const { Worker } = require('node:worker_threads');

const REPLY_MAGIC = 0x7477696en;
const UNSETTLED_AWAIT_EXIT_CODE = 13;

/** Past this resident size the server is replaced, so that old garbage is not charged to a run. */
const MAX_RESIDENT_BYTES = 200 << 20;

/** Modules and members of `process` that keep no state between runs. Any other ends the server. */
const SHARED_MODULES = /^(assert(\/strict)?|buffer|events|fs(\/promises)?|os|path|perf_hooks|readline(\/promises)?|stream(\/consumers)?|string_decoder|url|util)$/;
const SHARED_PROCESS_MEMBERS = /^(arch|cpuUsage|cwd|execPath|hrtime|memoryUsage|nextTick|pid|platform|uptime|versions?)$/;

const programPath = process.argv[2];
const source = fs.readFileSync(programPath, 'utf8').replace(/^\uFEFF?#!/, '//');
const [requests, replies, log] = ['r', 'w', 'a'].map((flags, stream) => fs.openSync(`/proc/self/fd/${stream}`, flags));
const createRealm = () => vm.createContext(vm.constants.DONT_CONTEXTIFY);
const languageGlobals = new Set(Object.getOwnPropertyNames(createRealm()));
const nodeGlobals = Object.getOwnPropertyNames(globalThis).filter((name) => !languageGlobals.has(name));
const importModuleDynamically = (specifier) => currentRun.importModule(specifier);
let commonJsScript;
let currentRun;

/** Ends the server. The client reports `reason`, and spawns the program instead. */
function abort(reason) {
  fs.writeSync(log, `${reason}\n`);
  process.kill(process.pid, 'SIGKILL');
}

/** Reopens descriptors 0 to 2. `open` returns the lowest free descriptor. */
function bindStreams(paths) {
  paths.forEach((file, stream) => {
    try {
      fs.closeSync(stream);
      if (fs.openSync(file, stream === 0 ? 'r' : fs.constants.O_WRONLY) !== stream) throw new Error('the descriptor is taken');
    } catch (error) {
      abort(`cannot reopen descriptor ${stream}: ${error.message}`);
    }
  });
}

function defineLazily(object, name, create) {
  const set = (value) => Object.defineProperty(object, name, { value, writable: true, configurable: true });
  Object.defineProperty(object, name, { get: () => set(create())[name], set, configurable: true });
}

function createOutputStream(fd) {
  const write = (chunk, _, done) => {
    for (let offset = 0; offset < chunk.length; ) offset += fs.writeSync(fd, chunk, offset);
    done();
  };
  return Object.assign(new Writable({ write }), { fd });
}

function createInputStream() {
  if (fs.fstatSync(0).isFile()) return fs.createReadStream(null, { fd: 0, autoClose: false });
  const pipe = new net.Socket({ fd: 0, readable: true, writable: false, manualStart: true });
  return Object.assign(pipe.on('pause', pipe.unref).on('resume', pipe.ref), { fd: 0 });
}

class Run {
  realm = createRealm();
  /** Functions that cancel what would keep the event loop alive. */
  cleanups = [];
  modules = new Map();
  isEvaluating = false;
  isExiting = false;
  /** Undefined until the program exits. */
  exitCode;

  constructor(programArguments) {
    const { realm } = this;
    for (const name of nodeGlobals) defineLazily(realm, name, () => globalThis[name]);
    realm.global = realm;
    realm.process = this.process = this.createProcess(programArguments);
    defineLazily(realm, 'console', () => new Console(this.process.stdout, this.process.stderr));
    for (const kind of ['Timeout', 'Interval', 'Immediate']) {
      realm[`set${kind}`] = (...parameters) => {
        if (this.exitCode !== undefined) this.process.exit();
        const timer = globalThis[`set${kind}`](...parameters);
        this.cleanups.push(() => globalThis[`clear${kind}`](timer));
        return timer;
      };
    }
  }

  createProcess(programArguments) {
    const members = new EventEmitter().on('newListener', (event) => {
      if (event !== 'exit' && !/^SIG/.test(event)) abort(`the program listens for the event ${event}`);
    });
    members.argv = this.realm.Array.of(process.execPath, programPath, ...programArguments);
    members.exitCode = undefined;
    members.exit = (code) => {
      this.exit(code);
      throw new Error('the program has exited');
    };
    defineLazily(members, 'env', () => ({ ...process.env }));
    defineLazily(members, 'stdout', () => createOutputStream(1));
    defineLazily(members, 'stderr', () => createOutputStream(2));
    defineLazily(members, 'stdin', () => {
      const stdin = createInputStream();
      // Destroying a file stream would close descriptor 0.
      this.cleanups.push(() => (stdin instanceof net.Socket ? stdin.destroy() : stdin.removeAllListeners().pause()));
      return stdin;
    });
    const get = (_, name) => {
      if (name in members || typeof name === 'symbol' || !(name in process)) return members[name];
      return SHARED_PROCESS_MEMBERS.test(name) ? process[name] : abort(`the program uses process.${name}`);
    };
    return new Proxy(members, { get });
  }

  requireModule(specifier) {
    const name = specifier.replace(/^node:/, '');
    if (name === 'process' || name === 'console') return this.realm[name];
    if (!SHARED_MODULES.test(name)) abort(`the program imports ${specifier}`);
    // Assignments to a module's members go to a per-run object.
    return this.modules.getOrInsertComputed(name, () => {
      const exports = require(name);
      return typeof exports === 'function' ? exports : Object.create(exports);
    });
  }

  async importModule(specifier) {
    const exports = this.requireModule(specifier);
    const isProcess = exports === this.process;
    const names = isProcess ? ['argv', 'env', 'exit', 'hrtime', 'stdin', 'stdout', 'stderr'] : Object.keys(require(specifier));
    const initialize = () => {
      names.forEach((name) => module.setExport(name, exports[name]));
      module.setExport('default', exports);
    };
    const module = new vm.SyntheticModule([...names, 'default'], initialize, { context: this.realm });
    await module.link(() => {});
    await module.evaluate();
    return module;
  }

  startCommonJs() {
    const wrapped = `(function (exports, require, module, __filename, __dirname) {\n${source}\n})`;
    commonJsScript ??= new vm.Script(wrapped, { filename: programPath, lineOffset: -1, importModuleDynamically });
    const module = { exports: new this.realm.Object(), filename: programPath, id: '.' };
    const requireModule = Object.assign((specifier) => this.requireModule(specifier), { main: module });
    const parameters = [module.exports, requireModule, module, programPath, path.dirname(programPath)];
    commonJsScript.runInContext(this.realm).apply(module.exports, parameters);
  }

  async startModule() {
    const url = pathToFileURL(programPath).href;
    const initializeImportMeta = (meta) =>
      Object.assign(meta, { url, filename: programPath, dirname: path.dirname(programPath), main: true });
    const options = { context: this.realm, identifier: url, initializeImportMeta, importModuleDynamically };
    const module = new vm.SourceTextModule(source, options);
    await module.link(importModuleDynamically).catch((error) => abort(error.message));
    this.isEvaluating = true;
    await module.evaluate();
    this.isEvaluating = false;
  }

  /** Sets the exit code and disconnects the run's streams, unless that has been done. */
  exit(code) {
    if (this.exitCode !== undefined) return;
    if (code !== undefined) this.process.exitCode = code;
    if (!this.isExiting) {
      this.isExiting = true;
      this.process.emit('exit', this.process.exitCode ?? 0);
    }
    this.exitCode ??= Number(this.process.exitCode ?? 0) & 0xff;
    this.cleanups.splice(0).forEach((cleanup) => cleanup());
    bindStreams(['/dev/null', '/dev/null', '/dev/null']);
  }

  handleException(error) {
    if (this.exitCode !== undefined) return;
    fs.writeSync(2, `${inspect(error)}\n\nNode.js ${process.version}\n`);
    try {
      this.exit(1);
    } catch {
      this.exit(1); // An exit listener threw.
    }
  }
}

function readExactly(length) {
  const bytes = Buffer.allocUnsafe(length);
  for (let offset = 0; offset < length; ) {
    offset += fs.readSync(requests, bytes, offset, length - offset) || abort('the client has exited');
  }
  return bytes;
}

/** Runs whenever the event loop is empty, which is when `node` itself would exit. */
function serveNextRequest() {
  try {
    const isUnsettled = currentRun?.isEvaluating && currentRun.process.exitCode === undefined;
    currentRun?.exit(isUnsettled ? UNSETTLED_AWAIT_EXIT_CODE : undefined);
  } catch (error) {
    currentRun.handleException(error);
  }
  // The next turn of the event loop, so that the run's last callbacks cannot reach the next run.
  setImmediate(() => {
    const isReusable = process.memoryUsage.rss() < MAX_RESIDENT_BYTES;
    fs.writeSync(replies, BigInt64Array.of(REPLY_MAGIC, BigInt(currentRun?.exitCode ?? 0), BigInt(isReusable)));
    const request = readExactly(readExactly(4).readUInt32LE()).toString().split('\0').slice(0, -1);
    bindStreams(request.slice(0, 3));
    currentRun = new Run(request.slice(3));
    if (programPath.endsWith('.mjs')) currentRun.startModule().catch((error) => currentRun.handleException(error));
    else currentRun.startCommonJs();
  });
}

// A program that never yields would keep this thread from noticing the client's death.
const watchdog = `setInterval(() => process.ppid === ${process.ppid} || process.kill(process.pid, 'SIGKILL'), 200)`;
// Its start opens descriptors, so it must be complete before `bindStreams` is called.
const worker = new Worker(watchdog, { eval: true, stdout: true, stderr: true }).on('online', () => worker.unref());
process.on('uncaughtException', (error) => (currentRun ? currentRun.handleException(error) : abort(error)));
process.on('beforeExit', serveNextRequest);
