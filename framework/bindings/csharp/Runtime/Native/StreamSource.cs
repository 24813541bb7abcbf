using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Navkiln.Native
{
    /// <summary>Lets the library read a stream that can seek, and dispose of it when it is done.</summary>
    internal static unsafe class StreamSource
    {
        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate int Reader(IntPtr user, ulong offset, IntPtr bytes, UIntPtr count);

        [UnmanagedFunctionPointer(CallingConvention.Cdecl)]
        delegate void Closer(IntPtr user);

        static readonly Reader reader = Read;
        static readonly Closer closer = Close;

        public static CSource Of(Stream stream) => new CSource
        {
            Size = (ulong)stream.Length,
            Read = Marshal.GetFunctionPointerForDelegate(reader),
            Close = Marshal.GetFunctionPointerForDelegate(closer),
            User = GCHandle.ToIntPtr(GCHandle.Alloc(stream)),
        };

        [MonoPInvokeCallback(typeof(Reader))]
        static int Read(IntPtr user, ulong offset, IntPtr bytes, UIntPtr count)
        {
            try
            {
                var stream = (Stream)GCHandle.FromIntPtr(user).Target;
                var buffer = new byte[Call.Count(count)];
                lock (stream)
                {
                    stream.Position = (long)offset;
                    for (int filled = 0, got; filled < buffer.Length; filled += got)
                    {
                        got = stream.Read(buffer, filled, buffer.Length - filled);
                        if (got == 0) return 0;
                    }
                }
                Marshal.Copy(buffer, 0, bytes, buffer.Length);
                return 1;
            }
            catch (Exception)
            {
                return 0; // no exception may pass through the library, which reports the failure
            }
        }

        [MonoPInvokeCallback(typeof(Closer))]
        static void Close(IntPtr user)
        {
            GCHandle handle = GCHandle.FromIntPtr(user);
            var stream = (Stream)handle.Target;
            handle.Free();
            try
            {
                stream.Dispose();
            }
            catch (Exception)
            {
                // It was only read, so nothing is lost.
            }
        }
    }
}
