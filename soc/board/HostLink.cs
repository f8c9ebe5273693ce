namespace Antmicro.Renode.Peripherals.Sha3soc
{
    using System;
    using System.Collections.Concurrent;
    using System.Diagnostics;
    using System.IO;
    using System.Threading;
    using Antmicro.Renode.Core;
    using Antmicro.Renode.Peripherals.CPU;
    using Antmicro.Renode.Peripherals.Memory;
    using Antmicro.Renode.Peripherals.UART;
    using Microsoft.Win32.SafeHandles;

    // What a serial cable and a JTAG probe are to a real board; the guest cannot see it.
    //
    // It answers sha3soc/flows/board.py over an inherited socket. The guest is held at the end of
    // each console line until the host asks for the next, so an exchange always runs the same way.
    public class HostLink : IPeripheral
    {
        public HostLink(MpCore cpus, MappedMemory ddr, IUART console, int socket)
        {
            this.cpus = cpus;
            this.ddr = ddr;
            this.console = console;
            replies = new BinaryWriter(Open(socket, FileAccess.Write));
            var input = new BinaryReader(Open(socket, FileAccess.Read));
            new Thread(() => Listen(input)) { IsBackground = true }.Start();
            console.CharReceived += OnCharacter;
        }

        public DirtyCaches Caches { get; set; }

        public void Reset() => line.SetLength(0);

        // Never returns: the monitor's next command is to quit.
        public void Run()
        {
            cpus.Cpus.ForEach(cpu => cpu.Halted += halt =>
            {
                if(halt.Reason == HaltReason.Abort)
                {
                    Console.WriteLine($"the CPU aborted at {cpu.PC}");
                    PowerOff();
                }
            });
            Hold();
            EmulationManager.Instance.CurrentEmulation.StartAll();
            Thread.Sleep(Timeout.Infinite);
        }

        // Answers the request that let the guest run, and serves the host until the next such one.
        private void Hold()
        {
            Reply(line.ToArray());
            line.SetLength(0);
            for(var request = requests.Take(); request.Kind != Kind.Run; request = requests.Take())
            {
                Reply(Serve(request));
                if(attached)
                {
                    return;
                }
            }
        }

        private static Stream Open(int socket, FileAccess access) =>
            new FileStream(new SafeFileHandle((IntPtr)socket, ownsHandle: false), access);

        private static void PowerOff() => Process.GetCurrentProcess().Kill();

        // On a thread of its own, so that Renode ends with the host, however the host ends.
        private void Listen(BinaryReader input)
        {
            try
            {
                while(true)
                {
                    var kind = (Kind)input.ReadByte();
                    var address = input.ReadUInt32();
                    var length = input.ReadInt32();
                    var data = input.ReadBytes(kind == Kind.Read ? 0 : length);
                    requests.Add(new Request(kind, address, length, data));
                    // Left alone, .NET lets hundreds of megabytes of these buffers pile up.
                    if((uncollectedBytes += length) > MaxUncollectedBytes)
                    {
                        GC.Collect();
                        uncollectedBytes = 0;
                    }
                    if(kind == Kind.Attach)
                    {
                        PassKeys(input);
                    }
                }
            }
            catch(IOException)
            {
                PowerOff();
            }
        }

        // Until Ctrl-], which the guest gets as a line. It is held again at its next own line.
        private void PassKeys(BinaryReader input)
        {
            for(byte key; (key = input.ReadByte()) != Detach;)
            {
                console.WriteChar(key);
            }
            attached = false;
            EmulationManager.Instance.CurrentEmulation.MasterTimeSource.AdvanceImmediately = true;
            console.WriteChar(Detach);
            console.WriteChar((byte)'\n');
        }

        private byte[] Serve(Request request)
        {
            switch(request.Kind)
            {
            case Kind.Read:
                return ddr.ReadBytes(request.Address, request.Length);
            case Kind.Profile:
                return cpus.Cpus[(int)request.Address].Profile();
            case Kind.Trace:
                return cpus.Trace();
            case Kind.ReadBehind:
                return Caches.Content();
            case Kind.Write:
                ddr.WriteBytes(request.Address, request.Data);
                break;
            case Kind.Send:
                Array.ForEach(request.Data, console.WriteChar);
                break;
            case Kind.Attach:
                attached = true;
                // A guest that waits for a person must not race through its time-outs.
                var time = EmulationManager.Instance.CurrentEmulation.MasterTimeSource;
                time.AdvanceImmediately = false;
                break;
            }
            return Array.Empty<byte>();
        }

        private void OnCharacter(byte character)
        {
            if(attached)
            {
                replies.Write(character);
                replies.Flush();
            }
            else if(character == '\n')
            {
                Hold();
            }
            else
            {
                line.WriteByte(character);
            }
        }

        private void Reply(byte[] data)
        {
            replies.Write(data.Length);
            replies.Write(data);
            replies.Flush();
        }

        private enum Kind : byte { Run, Read, Write, Send, Attach, Profile, Trace, ReadBehind }

        private record Request(Kind Kind, uint Address, int Length, byte[] Data);

        private readonly BlockingCollection<Request> requests = new BlockingCollection<Request>();
        private readonly MemoryStream line = new MemoryStream();
        private readonly MpCore cpus;
        private readonly MappedMemory ddr;
        private readonly IUART console;
        private readonly BinaryWriter replies;
        private bool attached;
        private long uncollectedBytes;

        private const byte Detach = 0x1D;
        private const int MaxUncollectedBytes = 8 << 20;
    }
}
