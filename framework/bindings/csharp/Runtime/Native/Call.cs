using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Navkiln.Native
{
    /// <summary>Holds what the arguments of one call point to, and reads what it gave.</summary>
    internal sealed unsafe class Call : IDisposable
    {
        readonly List<IntPtr> blocks = new List<IntPtr>();
        readonly List<SafeHandle> borrowed = new List<SafeHandle>();

        public static UIntPtr Size(int count) => (UIntPtr)checked((uint)count);

        public static int Count(UIntPtr size) => checked((int)size.ToUInt64());

        public static string Read(byte* text)
        {
            if (text == null) return null;
            int length = 0;
            while (text[length] != 0) length++;
            return Encoding.UTF8.GetString(text, length);
        }

        public static string[] Read(byte** texts, UIntPtr count) => Each(count, i => Read(texts[i]));

        public static T[] Each<T>(UIntPtr count, Func<int, T> item)
        {
            var all = new T[Count(count)];
            for (int i = 0; i < all.Length; i++) all[i] = item(i);
            return all;
        }

        /// <summary>Copies and frees what the library has saved.</summary>
        public static byte[] Take(void* bytes, UIntPtr size)
        {
            try
            {
                var copy = new byte[Count(size)];
                Marshal.Copy((IntPtr)bytes, copy, 0, copy.Length);
                return copy;
            }
            finally
            {
                C.navkiln_bytes_free(bytes);
            }
        }

        /// <summary>Throws for an error, and passes any warning on.</summary>
        public static PathStatus Check(int status)
        {
            byte* message = C.navkiln_message();
            if (status == (int)Failure.Cancelled) throw new OperationCanceledException();
            if (status < 0) throw new NavkilnException((Failure)status, Read(message));
            if (*message != 0) Library.Warn(Read(message).TrimEnd());
            return (PathStatus)status;
        }

        public static bool Found(int status) => Check(status) == PathStatus.Ok;

        /// <summary>The library would take the text to end at a NUL.</summary>
        public static string Whole(string text)
        {
            if (text != null && text.IndexOf('\0') >= 0) throw new ArgumentException("a text holds a NUL character");
            return text;
        }

        public void* Allocate(int bytes)
        {
            blocks.Add(Marshal.AllocHGlobal(bytes));
            return (void*)blocks[blocks.Count - 1];
        }

        public byte* Text(string text)
        {
            if (text == null) return null;
            byte[] utf8 = Encoding.UTF8.GetBytes(Whole(text) + "\0");
            var copy = (byte*)Allocate(utf8.Length);
            Marshal.Copy(utf8, 0, (IntPtr)copy, utf8.Length);
            return copy;
        }

        public byte** Texts(IReadOnlyList<string> texts, out UIntPtr count)
        {
            count = Size(texts?.Count ?? 0);
            if (texts == null) return null;
            var all = (byte**)Allocate(texts.Count * IntPtr.Size);
            for (int i = 0; i < texts.Count; i++) all[i] = Text(texts[i]);
            return all;
        }

        public CCost* Costs(IReadOnlyDictionary<string, double> costs, out UIntPtr count)
        {
            count = Size(costs?.Count ?? 0);
            if (costs == null) return null;
            var all = (CCost*)Allocate(costs.Count * sizeof(CCost));
            int next = 0;
            foreach (var cost in costs) all[next++] = new CCost { Area = Text(cost.Key), Cost = cost.Value };
            return all;
        }

        /// <summary>For a handle in a struct or an array, which the marshaller does not keep alive.</summary>
        public IntPtr Borrow(SafeHandle handle)
        {
            if (handle == null) return IntPtr.Zero;
            bool added = false;
            handle.DangerousAddRef(ref added);
            borrowed.Add(handle);
            return handle.DangerousGetHandle();
        }

        public void Dispose()
        {
            blocks.ForEach(Marshal.FreeHGlobal);
            borrowed.ForEach(handle => handle.DangerousRelease());
        }
    }

    /// <summary>IL2CPP makes a method with an attribute of this name callable from native code.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type signature) { }
    }
}
