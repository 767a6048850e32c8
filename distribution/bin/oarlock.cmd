@echo off
rem Starts Oarlock. OARLOCK_JAVA_OPTS adds options for the JVM.
setlocal
for %%H in ("%~dp0..") do set "OARLOCK_HOME=%%~fH"
if not defined OARLOCK_DEPLOY set "OARLOCK_DEPLOY=%OARLOCK_HOME%\deploy"

set "FOUND="
call :consider "%JAVA_HOME%"
for %%J in (java.exe) do call :consider "%%~dp$PATH:J.."
for /d %%J in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%USERPROFILE%\.jdks\*") do call :consider "%%~fJ"
if not defined FOUND (
  echo oarlock: Java 25 or later is needed. Get it from https://adoptium.net, and set JAVA_HOME. 1>&2
  exit /b 1
)

"%FOUND%\bin\java.exe" "@%OARLOCK_HOME%\bin\jvm.options" "-Doarlock.home=%OARLOCK_HOME%" "-Doarlock.deploy=%OARLOCK_DEPLOY%" ^
  -cp "%OARLOCK_HOME%\lib\launcher.jar;%OARLOCK_HOME%\lib\felix.jar" "@%OARLOCK_HOME%\bin\vector.options" %OARLOCK_JAVA_OPTS% dev.oarlock.launcher.Launcher %*
exit /b %ERRORLEVEL%

:consider
if defined FOUND exit /b
if not exist "%~1\release" exit /b
findstr /r /c:"^JAVA_VERSION=.2[5-9]" /c:"^JAVA_VERSION=.[3-9][0-9]" "%~1\release" >nul && set "FOUND=%~f1"
exit /b
